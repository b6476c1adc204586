import { Canvas } from '@react-three/fiber';
import { inertia, limits } from 'eyepoint';
import { EyepointControls } from 'eyepoint/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';

const features = [limits({ distance: [2, 20] }), inertia()];

createRoot(document.querySelector('#root')).render(
  <StrictMode>
    <Canvas frameloop="demand" camera={{ position: [2, 2, 5], fov: 50 }}>
      <EyepointControls target={[0, 0, 0]} features={features} makeDefault />
      <mesh>
        <torusKnotGeometry args={[1, 0.3, 128, 16]} />
        <meshNormalMaterial />
      </mesh>
    </Canvas>
  </StrictMode>,
);
