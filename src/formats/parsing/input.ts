import type { CameraFile } from '../types.js';
import { type Document, readJson, readXml, readYaml } from './document.js';
import { FormatError } from './files.js';
import { isGlb, jsonOfGlb } from './glb.js';

/** How much of a file is looked at to tell its format. */
export const HEAD_BYTES = 4096;

/** A file whose format is to be told. It is parsed at most once, and only if its start suggests it. */
export class Input implements CameraFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Its start, as text. */
  readonly head: string;
  readonly syntax?: 'json' | 'yaml' | 'xml';
  #document?: Document;

  constructor({ name, bytes }: CameraFile) {
    [this.name, this.bytes] = [name, bytes];
    this.head = new TextDecoder().decode(bytes.slice(0, HEAD_BYTES)).replace(/\r\n?/g, '\n');
    if (isGlb(this) || /^(\s|\/\/.*\n|\/\*[^*]*\*\/)*[[{]/.test(this.head)) this.syntax = 'json';
    else if (/^\s*(<\?xml|<opencv_storage|<document)/.test(this.head)) this.syntax = 'xml';
    else if (
      this.isCalibrationYaml ||
      /\.ya?ml$/i.test(name) ||
      /^(cam\d+|distortion_model|camera_matrix):/m.test(this.head)
    )
      this.syntax = 'yaml';
  }

  /** Whether it starts as the files of ROS and OpenCV do, and not only as any YAML might. */
  get isCalibrationYaml(): boolean {
    return /^%YAML|^\s*(rows|image_width|camera_name)\s*:/m.test(this.head);
  }

  /** @throws FormatError if it cannot be parsed. */
  get document(): Document {
    if (!this.syntax) throw new FormatError(this.name, 'it is not JSON, YAML or XML');
    const read = { json: readJson, yaml: readYaml, xml: readXml }[this.syntax];
    this.#document ??= read(isGlb(this) ? jsonOfGlb(this) : this);
    return this.#document;
  }

  get json(): Document | undefined {
    return this.syntax === 'json' ? this.document : undefined;
  }

  get yaml(): Document | undefined {
    return this.syntax === 'yaml' ? this.document : undefined;
  }
}
