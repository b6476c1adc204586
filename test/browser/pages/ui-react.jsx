import { Canvas, useThree } from '@react-three/fiber';
import { EyepointControls } from 'eyepoint/react';
import { attachButtons, attachMarker, attachViewCube } from 'eyepoint/ui';
import { StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const container = document.querySelector('#root');

function Parts() {
  const controls = useThree((state) => state.controls);
  useEffect(() => {
    if (!controls) return;
    window.controls = controls;
    const undos = [
      attachViewCube(controls, container),
      attachButtons(controls, container),
      attachMarker(controls, container.querySelector('b'), { position: [0, 0, 0] }),
    ];
    return () => {
      for (const undo of undos) undo();
    };
  }, [controls]);
}

const root = createRoot(container);
window.render = (hasParts) =>
  root.render(
    <StrictMode>
      <Canvas frameloop="demand" eventSource={container}>
        <StrictMode>
          <EyepointControls makeDefault />
          {hasParts && <Parts />}
        </StrictMode>
      </Canvas>
      <b>Origin</b>
    </StrictMode>,
  );
