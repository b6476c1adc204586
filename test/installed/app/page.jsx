// A server component.
import { OrbitControls } from 'eyepoint/react';
import { Scene } from '../scene.jsx';

export default function Page() {
  return (
    <Scene>
      <OrbitControls makeDefault maxDistance={8} />
    </Scene>
  );
}
