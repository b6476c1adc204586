// Renders a path frame by frame, so that a video is smooth however slowly it is drawn.
import { Controls, cameraFromJSON, clipPlanes, type Path, trackballMode } from 'eyepoint';
import type { Watch } from '../files/jobs.js';
import type { Viewer } from '../viewer.js';

/** H.264 plays nearly everywhere, but not every browser may encode it. */
const CODECS = ['avc', 'vp9', 'vp8', 'av1'] as const;

/** An open path's last frame is its last key. A loop leaves out the frame that would repeat its first. */
function timesOf({ duration, loop }: Path, fps: number): number[] {
  const steps = Math.max(Math.round(duration * fps), 1);
  return Array.from({ length: loop ? steps : steps + 1 }, (_, i) => (i * duration) / steps);
}

/**
 * A video of the size of the path's viewport.
 *
 * @throws Error whose message is the cause.
 */
export async function record(
  viewer: Viewer,
  path: Path,
  fps: number,
  { signal, onProgress }: Watch,
): Promise<File> {
  if (!('VideoEncoder' in globalThis))
    throw new Error('this browser has no WebCodecs video encoder; export the path, and render it elsewhere');
  const media = await import('mediabunny');
  const camera = cameraFromJSON(path.toJSON().camera);
  const [width, height] = camera.viewport;
  const picture = viewer.stage.newPicture(width, height);
  const quality = media.QUALITY_HIGH;
  const codec = await media.getFirstEncodableVideoCodec([...CODECS], { width, height, quality });
  if (!codec) throw new Error(`this browser cannot encode a video of ${width} × ${height}`);

  const format = codec === 'avc' ? new media.Mp4OutputFormat() : new media.WebMOutputFormat();
  const output = new media.Output({ format, target: new media.BufferTarget() });
  const frames = new media.CanvasSource(picture, { codec, quality });
  output.addVideoTrack(frames, { frameRate: fps });
  const features = viewer.navigation.fitsPlanes ? [clipPlanes({ bounds: viewer.floor?.bounds })] : [];
  const controls = new Controls(camera, { mode: trackballMode(), features });
  try {
    await output.start();
    const times = timesOf(path, fps);
    for (const [i, time] of times.entries()) {
      signal.throwIfAborted();
      onProgress(`Recording frame ${i + 1} of ${times.length}`, i / times.length);
      camera.setView(path.viewAt(time));
      controls.update(0);
      await viewer.stage.capture(camera, picture);
      await frames.add(i / fps, 1 / fps);
      // Lets the page answer, and unlike an animation frame it comes in a hidden tab too.
      await new Promise((resume) => setTimeout(resume));
    }
    await output.finalize();
    return new File([output.target.buffer ?? ''], `path${format.fileExtension}`, { type: format.mimeType });
  } catch (error) {
    await output.cancel();
    throw error;
  } finally {
    viewer.redraw();
  }
}
