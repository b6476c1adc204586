// Scenes that put one of our components beside one of drei's helpers.
import * as drei from '@react-three/drei';
import { Canvas, useThree } from '@react-three/fiber';
import * as eyepoint from 'eyepoint';
import {
  CameraControls,
  CameraControlsImpl,
  EyepointControls,
  MapControls,
  OrbitControls,
} from 'eyepoint/react';
import { createDepthPick, createPick } from 'eyepoint/three';
import { createRef, StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const container = document.querySelector('#root');
const root = createRoot(container);
const ref = createRef();
const box = createRef();

const Box = (props) => (
  <mesh ref={box} {...props}>
    <boxGeometry />
    <meshBasicMaterial color="red" />
  </mesh>
);

function Spy() {
  window.state = useThree((state) => state.get);
  return null;
}

const InCanvas = ({ children, ...props }) => (
  <Canvas camera={{ position: [0, 0, 10], fov: 50 }} {...props}>
    {children}
    <Spy />
  </Canvas>
);

function OpeningFlight({ children }) {
  useEffect(() => {
    const controls = ref.current.eyepoint ?? ref.current;
    eyepoint
      .moveTo(controls, { position: [0, 3, 4] }, { duration: 0.2 })
      .then((outcome) => (window.outcome = outcome));
  }, []);
  return children;
}

/** Html logs an error of its own if it is mounted before the canvas has its event source. */
const Label = () =>
  useThree((state) => state.events.connected) && (
    <drei.Html occlude="blending" position={[3, 3, 0]}>
      Label
    </drei.Html>
  );

const BESIDE = {
  box: <Box />,
  Bounds: (
    <drei.Bounds fit clip observe maxDuration={0.2}>
      <Box position={[3, 1, 0]} />
    </drei.Bounds>
  ),
  Stage: (
    <drei.Stage environment={null} shadows={false}>
      <Box />
    </drei.Stage>
  ),
  GizmoHelper: (
    <drei.GizmoHelper alignment="top-left" margin={[100, 100]}>
      <drei.GizmoViewport />
    </drei.GizmoHelper>
  ),
  CameraShake: <drei.CameraShake maxYaw={0.05} maxPitch={0.05} maxRoll={0.05} yawFrequency={3} />,
  Html: <Label />,
  TransformControls: (
    <drei.TransformControls>
      <Box />
    </drei.TransformControls>
  ),
  PivotControls: (
    <drei.PivotControls scale={2} disableRotations disableSliders disableScaling>
      <Box />
    </drei.PivotControls>
  ),
  gizmos: (
    <drei.PivotControls scale={3}>
      <drei.TransformControls size={3}>
        <Box />
      </drei.TransformControls>
    </drei.PivotControls>
  ),
};

const AROUND = {
  eventSource: (controls) => <InCanvas eventSource={document.body}>{controls}</InCanvas>,
  View: (controls) => (
    <>
      <drei.View style={{ position: 'absolute', left: 400, top: 0, width: 400, height: 300 }}>
        <drei.PerspectiveCamera makeDefault position={[0, 0, 10]} />
        <Box />
        {controls}
        <Spy />
      </drei.View>
      <Canvas eventSource={container}>
        <drei.View.Port />
      </Canvas>
    </>
  ),
  flight: (controls) => (
    <InCanvas frameloop="demand">
      <OpeningFlight>{controls}</OpeningFlight>
    </InCanvas>
  ),
};

const WithImpl = (props) => <drei.CameraControls impl={CameraControlsImpl} {...props} />;

function render(name, scene, props) {
  const Controls = { CameraControls, WithImpl, EyepointControls, MapControls, OrbitControls }[name];
  const controls = <Controls makeDefault ref={ref} {...props} />;
  const beside = (
    <InCanvas>
      {controls}
      {BESIDE[scene]}
    </InCanvas>
  );
  // It logs the same under StrictMode.
  root.render(scene === 'Html' ? beside : <StrictMode>{AROUND[scene]?.(controls) ?? beside}</StrictMode>);
}

Object.assign(window, eyepoint, { ref, box, render, createDepthPick, createPick });
