export type { Angles } from './camera/aim.js';
export { Camera } from './camera/camera.js';
export type { Axes, Convention } from './camera/convention.js';
export { conventions } from './camera/conventions.js';
export { convert, convertPoint } from './camera/convert.js';
export type { ShotPivot } from './camera/ground.js';
export type { Insets } from './camera/insets.js';
export { cameraFromJSON } from './camera/json.js';
export { lensFromMatrix } from './camera/lens-from-matrix.js';
export type {
  CalibratedLens,
  ClipRange,
  Distortion,
  Edges,
  Lens,
  MorphLens,
  OffAxisLens,
  OrthographicLens,
  PerspectiveLens,
  PhysicalLens,
} from './camera/lens-types.js';
export { calibrated, offAxis, orthographic, perspective, physical } from './camera/lenses.js';
export type { CameraOptions } from './camera/options.js';
export type { Parts } from './camera/parts.js';
export type { CameraJSON, ReadonlyCamera, View } from './camera/readonly-camera.js';
export type { Movement } from './camera/state.js';
export { Controls, type ControlsEvent, type ControlsOptions, type Pixel } from './controls/controls.js';
export { defineFeature } from './controls/define-feature.js';
export type {
  Dolly,
  Feature,
  FeatureContext,
  FeatureHooks,
  Subject,
  Turn,
  Velocities,
} from './controls/feature.js';
export { type AutoRotateOptions, autoRotate } from './controls/features/auto-rotate.js';
export { type ClipPlanesOptions, clipPlanes } from './controls/features/clip-planes.js';
export { type CollisionsOptions, collisions } from './controls/features/collisions/index.js';
export type { Cast, Hit } from './controls/features/collisions/probe.js';
export { type InertiaOptions, inertia } from './controls/features/inertia.js';
export { type Limits, limits } from './controls/features/limits/index.js';
export type { Range } from './controls/features/limits/ranges.js';
export type { Globe, Place } from './controls/globe.js';
export type { Goal } from './controls/goal.js';
export type { DragCommand, Mode, Rates } from './controls/mode.js';
export { type FlightModeOptions, flightMode } from './controls/modes/flight.js';
export { type MapModeOptions, mapMode } from './controls/modes/map.js';
export { type OrbitModeOptions, orbitMode } from './controls/modes/orbit.js';
export { panoramaMode } from './controls/modes/panorama.js';
export { trackballMode } from './controls/modes/trackball.js';
export { type WalkModeOptions, walkMode } from './controls/modes/walk.js';
export type { Mover } from './controls/mover.js';
export type { Drag, ImmediatePicker, Picker } from './controls/picking.js';
export type { Cause, Playing } from './controls/source.js';
export type {
  Bounds,
  Box,
  NumberArray,
  Quat,
  QuatLike,
  Ray,
  Sphere,
  Vec2,
  Vec3,
  Vec3Like,
} from './math/types.js';
export { blendViews } from './motion/blend-views.js';
export type { Destination } from './motion/destination.js';
export { createDirector, type Director, type Shot, type ShowOptions } from './motion/director/index.js';
export type { Easing } from './motion/easing.js';
export { type HandheldOptions, handheld } from './motion/handheld.js';
export { flyTo, type MoveOptions, moveTo } from './motion/move-to.js';
export type { Outcome, TimedOptions } from './motion/outcome.js';
export {
  createPath,
  type Path,
  type PathJSON,
  type PathKey,
  type PathOptions,
  pathFromJSON,
} from './motion/path.js';
export { type PlayOptions, playPath } from './motion/play-path.js';
export { type ShakeOptions, shake } from './motion/shake.js';
export { type AimOptions, aimAt } from './motion/tracking/aim-at.js';
export { follow } from './motion/tracking/follow.js';
export type { FollowOptions } from './motion/tracking/follow-options.js';
export { frameGroup, type GroupOptions } from './motion/tracking/frame-group.js';
export { type WalkOptions, walkTo } from './motion/walk-to.js';
export { type Frustum, frustum, type Plane } from './queries/frustum.js';
export { depthFromBuffer, imageToPixel, ndcToPixel, pixelToImage, pixelToNdc } from './queries/pixels.js';
export { pickRay, project, unproject } from './queries/project.js';
export { type Side, viewFrom } from './queries/view-from.js';
export { type FitOptions, viewToFit } from './queries/view-to-fit.js';
export { viewWithProjection } from './queries/view-with-projection.js';
