import { Canvas, useFrame } from '@react-three/fiber';
import * as eyepoint from 'eyepoint';
import { EyepointControls } from 'eyepoint/react';
import { createRef, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';

const root = createRoot(document.querySelector('#root'));
Object.assign(window, eyepoint, { ref: createRef(), frames: 0, events: [] });

function Spy() {
  useFrame(({ get }) => Object.assign(window, { frames: window.frames + 1, state: get }));
  return null;
}

const handlers = Object.fromEntries(
  ['onStart', 'onEnd', 'onRest'].map((name) => [name, () => window.events.push(name)]),
);

/** Renders with the given props, or with none without the controls. */
window.render = (props) =>
  root.render(
    <StrictMode>
      <Canvas frameloop="demand" camera={{ position: [0, 0, 10] }}>
        <StrictMode>{props && <EyepointControls ref={window.ref} {...handlers} {...props} />}</StrictMode>
        <Spy />
      </Canvas>
    </StrictMode>,
  );
