// The names by which a person looks for a kind of input.

/** The kinds that a wildcard such as `image/*` is taken to accept. */
const COMMON = new Map([
  ['image', ['png', 'jpeg', 'gif', 'webp', 'svg+xml', 'tiff', 'bmp', 'heic', 'avif']],
  ['text', ['plain', 'html', 'markdown', 'csv', 'xml']],
  ['audio', ['mpeg', 'wav', 'ogg', 'flac', 'mp4', 'webm']],
  ['video', ['mp4', 'webm', 'mpeg', 'quicktime']],
  ['application', ['pdf', 'json', 'xml', 'zip', 'yaml']],
]);

const USUAL_NAMES: [type: RegExp, name: string][] = [
  [/\/jpeg$/, 'jpg'],
  [/^text$/, 'text/plain'],
  [/\/markdown$/, 'md'],
  [/^audio\/mpeg$/, 'mp3'],
  [/wordprocessingml/, 'docx'],
  [/spreadsheetml/, 'xlsx'],
  [/presentationml/, 'pptx'],
];

export function namesOfMediaType(given: string): string[] {
  const type = given.slice(0, 200).split(';', 1).join().trim().toLowerCase();
  const [major = '', minor = ''] = type.split('/');
  const covered = [...COMMON].filter(([name]) => minor === '*' && (major === name || major === '*'));
  return [
    ...[type, major, minor, ...minor.split('+')].filter((name) => name && name !== '*'),
    ...USUAL_NAMES.flatMap(([pattern, name]) => (pattern.test(type) ? name : [])),
    ...covered.flatMap(([name, minors]) => minors.flatMap((one) => namesOfMediaType(`${name}/${one}`))),
  ];
}
