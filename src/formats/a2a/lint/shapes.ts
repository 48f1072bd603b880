// Each A2A version's members. `!` marks a required one.
import type { A2aVersion } from '../endpoints.ts';

export type Shape = 'text' | 'boolean' | 'object' | [Shape] | { [member: string]: Shape };

const texts: Shape = ['text'];

function cardShape(version: A2aVersion): Shape {
  const [isFirst, isCurrent] = [version === '0.1', version === '1.0'];
  const later = isFirst ? '' : '!';
  const requirements: Shape = isFirst ? {} : { [isCurrent ? 'securityRequirements' : 'security']: ['object'] };
  const reach: Shape = isCurrent
    ? {
        'supportedInterfaces!': [
          { 'url!': 'text', 'protocolBinding!': 'text', 'protocolVersion!': 'text', tenant: 'text' },
        ],
      }
    : {
        'url!': 'text',
        [version === '0.3' ? 'protocolVersion!' : 'protocolVersion']: 'text',
        preferredTransport: 'text',
        additionalInterfaces: [{ 'url!': 'text', 'transport!': 'text' }],
        supportsAuthenticatedExtendedCard: 'boolean',
      };
  const auth: Shape = isFirst
    ? { authentication: { 'schemes!': texts, credentials: 'text' } }
    : { securitySchemes: 'object' };
  return {
    'name!': 'text',
    [`description${later}`]: 'text',
    'version!': 'text',
    ...reach,
    provider: { 'organization!': 'text', [`url${later}`]: 'text' },
    documentationUrl: 'text',
    iconUrl: 'text',
    'capabilities!': {
      streaming: 'boolean',
      pushNotifications: 'boolean',
      [isCurrent ? 'extendedAgentCard' : 'stateTransitionHistory']: 'boolean',
      extensions: [{ 'uri!': 'text', description: 'text', required: 'boolean', params: 'object' }],
    },
    ...auth,
    ...requirements,
    [`defaultInputModes${later}`]: texts,
    [`defaultOutputModes${later}`]: texts,
    'skills!': [
      {
        'id!': 'text',
        'name!': 'text',
        [`description${later}`]: 'text',
        [`tags${later}`]: texts,
        examples: texts,
        inputModes: texts,
        outputModes: texts,
        ...requirements,
      },
    ],
    signatures: [{ 'protected!': 'text', 'signature!': 'text', header: 'object' }],
  };
}

export const CARD_SHAPES = {
  '0.1': cardShape('0.1'),
  '0.2': cardShape('0.2'),
  '0.3': cardShape('0.3'),
  '1.0': cardShape('1.0'),
};
