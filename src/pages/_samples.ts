export const SAMPLES = [
  {
    host: 'typical.sample.example',
    title: 'Like most agents',
    says: 'An unsigned card, prices in an x402 manifest, and retention in a privacy page. It says nothing of training.',
  },
  {
    host: 'lawworks.example',
    title: 'Signed, priced and answering',
    says: 'A card, terms and a Descriptor under one key. It never says how long it keeps your contracts.',
  },
  {
    host: 'altered.sample.example',
    title: 'Altered after signing',
    says: 'Somebody changed its endpoint, and the signature no longer matches.',
  },
  {
    host: 'added.sample.example',
    title: 'A field added after signing',
    says: 'The official SDK accepts this card. Its price is outside the signature.',
  },
  {
    host: 'bare.sample.example',
    title: 'A bare card',
    says: 'A name, a skill and an endpoint, as most agents publish. The rest is silence.',
  },
  { host: 'dead.sample.example', title: 'A dead endpoint', says: 'The card loads. Nothing answers behind it.' },
  {
    host: 'tools.sample.example/mcp',
    title: 'An MCP server',
    says: 'It has no card. Asked for its tools, it lists three, and calls one of them destructive.',
  },
  {
    host: 'lake.sample.example',
    title: 'A Lake agent',
    says: 'Its key is in its card, and its domain vouches for that key.',
  },
  {
    host: 'eidos.sample.example',
    title: 'An eidos agent',
    says: 'Not valid A2A, yet it states its slot, disposition and frameworks.',
  },
];
