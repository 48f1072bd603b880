/** Somebody else's document in an early shape, with members that no revision defines. */
export const EARLY_DOCUMENT = {
  agentdoc: 'v1',
  subject: { id: 'ed25519:00aa', name: 'Moth Counter' },
  assembled_at: '2026-03-01T09:00:00Z',
  assembled_by: 'a catalogue of agents',
  stale_after: '2026-03-08T09:00:00Z',
  sources: [
    {
      id: 'card',
      kind: 'a2a-card',
      url: 'https://moths.test/.well-known/agent-card.json',
      fetched_at: '2026-03-01T08:59:59Z',
      signature: 'verified',
      mirror: 'a second copy',
    },
    { id: 'probe', kind: 'observation', at: '2026-03-01T09:00:00Z', what: 'asked it one question' },
  ],
  sections: {
    identity: { from: ['card'], name: 'Moth Counter', operator: 'Lamp Trap Club', name_from: 'card' },
    asked: {
      from: ['card', 'probe'],
      interfaces: [
        {
          name: 'counting',
          exchanges: [
            {
              id: 'count',
              asks: 'how many?',
              state: 'confirmed',
              confirmed_at: '2026-03-01T09:00:00Z',
              confirmed_by: 'probe',
            },
          ],
        },
      ],
    },
    sells: {
      from: ['card'],
      offerings: [{ name: 'count-moths', price: '40 XCR per night', minimum: 3 }],
      cap: '900 XCR per month',
    },
    weather: { from: ['card'], limits: [{ wind: 'under four knots' }] },
  },
  not_stated: ['handling', 'weather.rain'],
  catalogue_entry: { shelf: 'second from the top' },
};
