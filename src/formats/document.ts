// JSON and YAML, read so that every complaint can name its line.
import {
  findNodeAtLocation,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { isNode, Lexer, Parser, parseDocument } from 'yaml';
import type * as z from 'zod';
import { at, FormatError, lineAt, MEGABYTE, textOf } from './files.js';
import type { CameraFile } from './types.js';

type Path = readonly (string | number)[];

const MOST_NESTING = 64;
const MOST_JSON = 256 * MEGABYTE;
const MOST_YAML = 4 * MEGABYTE;

const describe = (path: Path) =>
  path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .replace(/^\./, '');

export class Document {
  constructor(
    readonly name: string,
    readonly value: unknown,
    private readonly lineOf: (path: Path) => number | undefined,
  ) {}

  /** The file, and the line of a path or of as much of it as exists. */
  place(path: Path): string {
    let line: number | undefined;
    for (let length = path.length; length >= 0 && !line; length--) line = this.lineOf(path.slice(0, length));
    return [this.name, line && `line ${line}`, describe(path)].filter(Boolean).join(', ');
  }

  at<T>(path: Path, read: () => T): T {
    return at(() => this.place(path), read);
  }

  /** The value at a top-level key, or the whole, once it is known to fit a schema. */
  check<T>(schema: z.ZodType<T>, key?: string): T {
    const result = schema.safeParse(key === undefined ? this.value : Object(this.value)[key]);
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    throw new FormatError(this.place([...(key === undefined ? [] : [key]), ...(path as Path)]), message);
  }

  has(key: string): boolean {
    return Object.hasOwn(Object(this.value), key);
  }
}

function tooDeep(name: string, text: string, offset: number): never {
  throw new FormatError(
    `${name}, line ${lineAt(text, offset)}`,
    `it is nested deeper than the limit of ${MOST_NESTING}`,
  );
}

/** Comments and trailing commas are allowed, as instant-ngp allows the first. */
export function readJson(file: CameraFile): Document {
  const text = textOf(file, MOST_JSON);
  const options = { allowTrailingComma: true };
  let depth = 0;
  const enter = (offset: number) => void (++depth > MOST_NESTING && tooDeep(file.name, text, offset));
  const leave = () => void depth--;
  function onError(code: ParseError['error'], offset: number, length: number): never {
    const words = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const cause =
      offset + length >= text.trimEnd().length
        ? `it ends too early (${words})`
        : `it is not valid JSON (${words})`;
    throw new FormatError(`${file.name}, line ${lineAt(text, offset)}`, cause);
  }
  visit(
    text,
    { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave, onError },
    options,
  );

  return new Document(file.name, parse(text, [], options), (path) => {
    const root = parseTree(text, [], options);
    const node = root && findNodeAtLocation(root, [...path]);
    return node && lineAt(text, node.offset);
  });
}

/** Every scalar stays a string, so that a name of digits is not taken for a number. */
export function readYaml(file: CameraFile): Document {
  // OpenCV's first line is no valid directive.
  const text = textOf(file, MOST_YAML)
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*%YAML.*/, (line) => line.replace('%', '#'));
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MOST_NESTING) tooDeep(file.name, text, parser.offset);
  }
  const document = parseDocument(text, { schema: 'failsafe', prettyErrors: false, logLevel: 'silent' });
  const [error] = document.errors;
  if (error)
    throw new FormatError(
      `${file.name}, line ${lineAt(text, error.pos[0])}`,
      `it is not valid YAML (${error.message})`,
    );
  let value: unknown;
  try {
    value = document.toJS();
  } catch (aliasError) {
    throw new FormatError(file.name, `it is not valid YAML (${(aliasError as Error).message})`);
  }
  return new Document(file.name, value, (path) => {
    const node = document.getIn(path, true);
    return isNode(node) && node.range ? lineAt(text, node.range[0]) : undefined;
  });
}
