// What a module for a format provides. `codecs/readers.ts` and `codecs/writers.ts` list them.
import type { Axes, Convention } from '../camera/convention.js';
import type { ReadonlyCamera } from '../camera/readonly-camera.js';
import type { Vec2 } from '../math/types.js';
import type { Input } from './parsing/input.js';
import type {
  CameraFile,
  FormatName,
  NamedCamera,
  PoseDirection,
  ReadOptions,
  Scene,
  WriteOptions,
} from './types.js';

/** Notes a loss. Those with the same text are reported once, with the cameras that they concern. */
export type Warn = (text: string, cameraName?: string) => void;

export interface Reading extends Omit<ReadOptions, 'imageSize'> {
  readonly warn: Warn;
  /** All the files that were given. */
  readonly files: readonly CameraFile[];
  /** The caller's size for a camera's image. Ask only if the file has none, since a size that nobody asks for gets a warning. */
  givenSize(name: string): Vec2 | undefined;
}

export type Named = NamedCamera<ReadonlyCamera>;

export interface Writer {
  readonly format: Format;
  /** The names of output files that say which format is meant. */
  readonly fileName?: RegExp;
  /** The usual name of a second file that goes with its main one. */
  readonly sideFile?: string;
  /**
   * What it can hold beside poses; `writeCameras` warns of the rest. `'extras'` are those of its own format,
   * and `'anyCamera'` is a camera with all its settings, in any convention.
   */
  readonly holds: readonly ('lenses' | 'panoramas' | 'points' | 'times' | 'extras' | 'anyCamera')[];
  /** Whether it has no names, and so keeps cameras by their order alone. It is given them in `frameOrder`. */
  readonly isNameless?: boolean;
  /** Whether it is for showing, so that a stand-in lens will do. */
  readonly takesAnyLens?: boolean;
  write(cameras: readonly Named[], warn: Warn, options: WriteOptions): CameraFile[];
}

export interface Format {
  readonly name: FormatName;
  /** Formats of one family hold the same things. Default its name. */
  readonly family?: string;
  /** How it stores a pose. The default direction is camera to world. */
  readonly axes: Axes;
  readonly direction?: PoseDirection;
  /** What its cameras are read as, and what a left-handed one is converted to. */
  readonly convention: Convention;
  /** Present if its names are those of photographs: the folder that its tools expect before them. */
  readonly imageDir?: string;
  /**
   * Where its photographs lie, from the camera file's folder. Default `images` and the folder itself. A format that has
   * these and no `imageDir` takes its names from the photographs.
   */
  readonly photographFolders?: readonly string[] | ((folder: string) => string[]);
  /** The order in which its tools pair its cameras with photographs. Default the natural one, with 2 before 10. */
  readonly nameOrder?: (a: string, b: string) => number;
  /** Where its files lie deep in a project's folder, the best place first. `*` stands for any name. */
  readonly places?: readonly string[];
  /** The paths, from a file's own folder, of others that it reads if they are there. Any file may be asked, so nothing is parsed. */
  companionsOf?(input: Input): string[];
  /** Formats are asked to recognise a file from the highest of these down. Default 0. */
  readonly precedence?: number;
  /** Whether its cameras are one camera's frames, in order. */
  readonly isTrajectory?: boolean;
  /** A file that is only `'likely'` is passed over where another format is `'sure'`. */
  recognise(input: Input): 'sure' | 'likely' | false | undefined;
  /** Is given all the files that it recognised. Its scenes are joined. */
  read(inputs: readonly Input[], reading: Reading): Scene[];
}
