// JSON, YAML and XML, read so that every complaint can name its line.
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import {
  findNodeAtLocation,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { isNode, isScalar, Lexer, Parser, parseAllDocuments, visit as visitYaml } from 'yaml';
import type * as z from 'zod';
import type { CameraFile } from '../types.js';
import { at, FormatError, lineAt, MEGABYTE, textOf } from './files.js';

type Path = readonly (string | number)[];

const MOST_NESTING = 64;
export const MOST_XML = 64 * MEGABYTE;
export const MOST_YAML = 4 * MEGABYTE;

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

  get keys(): string[] {
    return Object.keys(Object(this.value));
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

/** A string, or else one of the words that Python writes for what is not a finite number. */
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\b(NaN|Infinity)\b/g;

/** Comments and trailing commas are allowed, as instant-ngp allows the first. Python's NaN is read as null. */
export function readJson(file: CameraFile): Document {
  const text = textOf(file).replace(STRING_OR_NAN, (match, word) => (word ? 'null' : match));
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

/** OpenCV's first line is no valid directive, and it needs no space after a colon. */
function asPlainYaml(text: string): string {
  const plain = text.replace(/^\s*%YAML.*/, (line) => line.replace('%', '#'));
  return plain === text ? text : plain.replace(/^([ \t]*[A-Za-z_][\w-]*):(?=\S)/gm, '$1: ');
}

/**
 * Every scalar stays a string, so that a name of digits is not taken for a number. Several documents, as OpenCV
 * appends and a ROS topic echoes, are read as one in which the first of each key counts.
 */
export function readYaml(file: CameraFile): Document {
  const text = asPlainYaml(textOf(file, MOST_YAML).replace(/\r\n?/g, '\n'));
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MOST_NESTING) tooDeep(file.name, text, parser.offset);
  }
  function refuse(cause: string, offset?: number): never {
    const line = offset === undefined ? '' : `, line ${lineAt(text, offset)}`;
    throw new FormatError(file.name + line, `it is not valid YAML (${cause})`);
  }
  // The library's own search for a repeated key takes quadratic time.
  const options = { schema: 'failsafe', prettyErrors: false, logLevel: 'silent', uniqueKeys: false } as const;
  const documents = [...parseAllDocuments(text, options)];
  const values = documents.map((document) => {
    const [error] = document.errors;
    if (error) refuse(error.message, error.pos[0]);
    visitYaml(document, {
      Map(_, { items }) {
        const seen = new Set();
        for (const { key } of items) {
          if (isScalar(key) && seen.size === seen.add(key.value).size)
            refuse('Map keys must be unique', key.range?.[0]);
        }
      },
    });
    try {
      return document.toJS();
    } catch (aliasError) {
      return refuse((aliasError as Error).message);
    }
  });
  const entries = values
    .reverse()
    .flatMap((value) => (typeof value === 'object' ? Object.entries(value ?? {}) : []));
  return new Document(file.name, Object.fromEntries(entries), (path) => {
    const node = documents.map((document) => document.getIn(path, true)).find(isNode);
    return node?.range ? lineAt(text, node.range[0]) : undefined;
  });
}

/** Text stays a string, and an attribute's key begins with @. */
export function readXml(file: CameraFile): Document {
  const text = textOf(file, MOST_XML).replace(/\r\n?/g, '\n').trimStart();
  const placeAt = (offset: number) => `${file.name}, line ${lineAt(text, offset)}`;
  const doctype = text.search(/<!DOCTYPE/);
  if (doctype >= 0)
    throw new FormatError(placeAt(doctype), 'it has a DOCTYPE, whose entities are not expanded');
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const { line, msg } = verdict.err;
    throw new FormatError(
      `${file.name}, line ${line}`,
      `it is cut short or not valid XML (${msg.replace(/\s+/g, ' ').slice(0, 120)})`,
    );
  }
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    ignoreDeclaration: true,
    parseTagValue: false,
    captureMetaData: true,
    maxNestedTags: MOST_NESTING,
  });
  let root: unknown;
  try {
    [root] = Object.values(parser.parse(text));
  } catch (error) {
    throw new FormatError(file.name, `it is not valid XML (${(error as Error).message})`);
  }
  return new Document(file.name, root, (path) => {
    const node = path.reduce((parent, key) => Object(parent)[key], root);
    const offset = Object(node)[XMLParser.getMetaDataSymbol() as symbol]?.startIndex;
    return offset && lineAt(text, offset);
  });
}
