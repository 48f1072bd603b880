// An offering in a Descriptor, Common Agent §6.2 and §6.11.
import type { Cursor } from '../../document/claim.ts';
import { type Parts, quoteMembers, quoteRest, textsOf, word } from '../../document/draft.ts';
import { STANDARD_ROLES } from '../../document/roles.ts';
import type { Ceiling, Offering } from '../../document/schema/section-parts.ts';
import { ofDescriptor, readArtifacts } from './artifacts.ts';
import { TRIALS, UNKNOWN_SCOPE } from './restatements.ts';

const FOCUSES = ['software', 'documents', 'data', 'research', 'operations'];
const DECIDERS = ['rule', 'model'] as const;
const AUTHORITIES = [
  'reads-files',
  'writes-files',
  'reads-systems',
  'updates-systems',
  'triggers-systems',
  'runs-commands',
  'reaches-network',
  'sends-messages',
  'spends-money',
];

export function readCeiling(ceiling: Cursor): Parts<Ceiling> | undefined {
  const most = ceiling.get('most');
  const amount_micro = most.get('amount_micro').number();
  const amount = most.number() ?? (amount_micro && { amount_micro, currency: most.get('currency').text() });
  return amount && { most: amount, decided_by: ceiling.get('decided_by').oneOf(DECIDERS) };
}

/** An absent scope means task-specific. An unknown one, or an unreadable focus, means open-ended. */
function scopeOf(offering: Cursor): Parts<Offering>['scope'] {
  const scope = offering.get('scope');
  if (!scope.exists) return word('task-specific');
  const hasFocus = offering.get('focus').oneOf(FOCUSES);
  return (
    scope.oneOf(['task-specific', 'open-ended']) ??
    (hasFocus && scope.oneOf(['open-with-focus'])) ??
    scope.restate(UNKNOWN_SCOPE)
  );
}

/** §6.11: these bound an offering of any scope. */
function readBounds(offering: Cursor): Parts<Offering> {
  const [authority, workspace, ceilings] = [
    offering.get('authority'),
    offering.get('workspace'),
    offering.get('ceilings'),
  ];
  const readPlace = (place: Cursor) => ({
    ...textsOf(place, 'kind', 'system', 'for'),
    access: place.get('access').oneOf(['read', 'read-write']),
  });
  return {
    workspace: workspace.none() ?? workspace.items().map(readPlace),
    authority: authority.none() ?? authority.wholeList(AUTHORITIES),
    authority_decided_by: offering.get('authority_decided_by').oneOf(DECIDERS),
    ceilings: {
      job_seconds: readCeiling(ceilings.get('job_seconds')),
      cost_per_job: readCeiling(ceilings.get('cost_per_job')),
      spend_per_job: readCeiling(ceilings.get('spend_per_job')),
      messages_per_job: readCeiling(ceilings.get('messages_per_job')),
    },
  };
}

const readWork = (at: Cursor) => ({
  id: at.get('id').label(),
  ...textsOf(at, 'name', 'does'),
  inputs: readArtifacts(at.get('inputs'), ofDescriptor),
  outputs: readArtifacts(at.get('outputs'), ofDescriptor),
});

function readTrial(offering: Cursor): Parts<Offering>['trial'] {
  const trial = offering.get('trial');

  if (!trial.exists) return { offered: offering.restate(TRIALS) };
  const who = trial.get('who').oneOf(['anyone', 'signed_in', 'verified']);
  return (
    who && {
      offered: trial.restate(TRIALS),
      who,
      limits: quoteMembers(trial.get('limits').members()),
      shape: quoteMembers(trial.get('shape').members()),
    }
  );
}

export function readOffering(offering: Cursor): Parts<Offering> {
  const scope = scopeOf(offering);
  const isFocused = scope?.value === 'open-with-focus';
  const read = {
    ...readWork(offering),
    scope,
    focus: isFocused ? offering.get('focus').text() : undefined,
    role: offering.get('role').oneOf(STANDARD_ROLES),
    ...readBounds(offering),
    steps: offering.get('steps').items().map(readWork),
    trial: readTrial(offering),
    revisions: quoteMembers(offering.get('revisions').members()),
  };
  // A known member that could not be read is no detail, and any detail of an open-ended offering could claim an ability.
  return { ...read, details: scope?.value === 'open-ended' ? [] : quoteRest(offering, {}, Object.keys(read)) };
}
