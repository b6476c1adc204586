// A canvas that reports its camera's x. The controls come as children, so that a server component can give them.
'use client';

import { Canvas, useFrame } from '@react-three/fiber';

function Report() {
  useFrame(({ camera, controls }) => {
    if (controls) document.body.dataset.x = camera.position.x.toFixed(3);
  });
  return null;
}

export const Scene = ({ children }) => (
  <Canvas style={{ width: 800, height: 600 }} camera={{ position: [0, 0, 10] }}>
    {children}
    <Report />
  </Canvas>
);
