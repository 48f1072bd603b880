// What a Descriptor claims, Common Agent §6.2.
import type { Cursor } from '../../document/claim.ts';
import { type Claims, quote, quoteMembers, quoteRest, reference, textsOf, word } from '../../document/draft.ts';
import { STANDARD_ROLES } from '../../document/roles.ts';
import { SYSTEM_ACCESS } from './artifacts.ts';
import { readCeiling, readOffering } from './offering.ts';
import { NO_SETTINGS, ONLY_OWNER_SETS } from './restatements.ts';

const PERIODS = ['hour', 'day', 'week', 'month'];
const CONTACTS = ['owner', 'callers', 'named', 'anyone'];

/** An empty list says "none"; a list of unreadable items says nothing. */
const listed = <Item>(list: Cursor, read: (item: Cursor) => Item) => list.none() ?? list.items().map(read);
const declared = <Parts extends object>(parts: Parts) =>
  Object.values(parts).some(Boolean) ? { ...parts, state: word('declared') } : undefined;

function identity(root: Cursor): Claims['identity'] {
  const acts_for = root.get('acts_for').oneOf(['person', 'organization', 'anyone']);
  return {
    ...textsOf(root, 'name', 'summary'),
    description: root.get('does').text(),
    version: root.get('agent_version').text(),
    handle: root.get('subject').get('handle').text(),
    acts_for,
    organization_name: acts_for?.value === 'organization' ? root.get('organization_name').text() : undefined,
    fleet: root.get('fleet').boolean(),
  };
}

function configs(config: Cursor): Claims['configs'] {
  return {
    settings: listed(config.get('settings'), (setting) => {
      const read = {
        ...textsOf(setting, 'name', 'label', 'about'),
        kind: setting.get('kind').oneOf(['preference', 'rule']),
        default: quote(setting.get('default')),
        allowed: quote(setting.get('allowed')),
        job_may_set:
          setting.get('job_may_set').boolean() ??
          (setting.get('name').exists ? setting.restate(ONLY_OWNER_SETS) : undefined),
      };
      return { ...read, details: quoteRest(setting, read, ['kind', 'job_may_set']) };
    }),
    tested_models: config.get('tested_models').none() ?? config.get('tested_models').texts(),
    named: config
      .get('named')
      .items()
      .map((named) => textsOf(named, 'name', 'digest')),
    replay: quote(config.get('replay')),
  };
}

function reaches(root: Cursor): Claims['reaches'] {
  return {
    systems: listed(root.get('systems'), (system) => ({
      name: system.get('name', 'role').text(),
      access: system.get('access').oneOf(SYSTEM_ACCESS),
      needs: system.get('needs').text(),
      leaves: system.get('leaves').boolean(),
    })),
    ceilings: root
      .get('ceilings')
      .items()
      .map((one) => ({ ...textsOf(one, 'system', 'per'), suggested: quote(one.get('suggested')) })),
  };
}

/** §9.5: `statement` is one string. A list is quoted under its own name, since joining it would compose a value. */
function refuses(root: Cursor): Claims['refuses'] {
  const statement = root.get('refusals').text();
  const lists = [...(statement ? [] : [root.get('refusals')]), root.get('will_not')];
  return {
    statement,
    kind: statement && word('prose'),
    hands_over: root.get('escalates').texts(),
    own_words: { refusals: quoteMembers(lists.filter((list) => list.texts())) },
  };
}

export function readDescriptor(root: Cursor): Claims {
  const role = root.get('role').oneOf(STANDARD_ROLES);
  const [limits, triggers] = [root.get('limits'), root.get('triggers')];
  const limit = (name: string) => limits.get(name).number() ?? readCeiling(limits.get(name));
  return {
    identity: identity(root),
    shape: { interaction: root.get('interaction').oneOf(['service', 'interactive']) },
    role: role && { name: role, declared_in: reference(root.source), state: word('declared') },
    sells: {
      offerings:
        root.get('offerings').none() ??
        root
          .get('offerings')
          .items()
          .filter((one) => one.get('id').label() ?? one.get('name').text())
          .map(readOffering),
      samples_ref: root.get('samples_ref').text(),
    },
    access: {
      limits: {
        requests_per_hour: limit('requests_per_hour'),
        model_budget_per_day: limit('model_budget_per_day'),
        past_them: limits.get('past_them').text(),
      },
    },
    refuses: refuses(root),
    reaches: reaches(root),
    leaves: { records: listed(root.get('records'), (record) => declared(textsOf(record, 'name', 'when', 'file'))) },

    configs: root.get('run_config').exists ? configs(root.get('run_config')) : { settings: root.restate(NO_SETTINGS) },
    triggers: {
      events: listed(triggers.get('events'), (event) => declared(textsOf(event, 'system', 'kind', 'does'))),
      schedules: listed(triggers.get('schedules'), (schedule) =>
        declared({ every: schedule.get('every').oneOf(PERIODS), does: schedule.get('does').text() }),
      ),
      sets_own: triggers.get('sets_own').boolean(),
      contacts: triggers.get('contacts').none() ?? triggers.get('contacts').wholeList(CONTACTS),
    },
    handling: { hosted_in: root.get('hosted_in').wholeList() },
  };
}
