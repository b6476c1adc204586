import { EyepointControls, OrbitControls } from 'eyepoint/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Scene } from './scene.jsx';

const Controls = location.search === '?drei' ? OrbitControls : EyepointControls;
createRoot(document.querySelector('div')).render(
  <StrictMode>
    <Scene>
      <Controls
        makeDefault
        ref={(controls) => {
          if (controls) controls.maxDistance = 8;
        }}
      />
    </Scene>
  </StrictMode>,
);
