// This folder is the `agentdoc` command. Each of its commands loads its own code when it runs, so that a quick one
// starts quickly.
import { Command, Option } from 'commander';
import { VERSION } from '../runtime/version.ts';
import { reportFailure } from './failure.ts';

type Action = (...args: never[]) => Promise<number | undefined>;

const lazily =
  <Name extends string>(load: () => Promise<Record<Name, Action>>, name: Name) =>
  async (...args: unknown[]) => {
    process.exitCode = await (await load())[name](...(args as never[]));
  };
const assembling = () => import('./assemble.ts');
const operating = () => import('./operator.ts');
const hosting = () => import('./site.ts');

const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const JSON_FLAG = ['--json', 'print the result, or the error, as JSON'] as const;
const HEADER = ['--header <line>', 'send "Name: value" to the typed origin only; may be repeated', collect] as const;
const AS = ['--as <origin>', 'read a folder or a local server as if it stood there; may be repeated', collect] as const;
const NO_PROBE = ['--no-probe', 'send the agent no probe'] as const;
const NO_READ_SITE = ['--no-read-site', "read no page or file of the agent's site"] as const;
const REQUIRE = [
  '--require <list>',
  'exit 1 unless each is met, such as: signed, price<=0.05 USD, retention<=30, region=eu|de, training=no',
  collect,
] as const;
const failOn = () =>
  new Option('--fail-on <changes>', 'with --against: which changes exit 1; the default is any').choices([
    'any',
    'worse',
  ]);
const OUT = ['-o, --out <file>', 'write to a file instead of standard output'] as const;

const program = new Command('agentdoc')
  .description('What an AI agent claims, what is signed, what was confirmed, and what it has never said.')
  .version(VERSION)
  .exitOverride()
  .showHelpAfterError('(add --help for usage)')
  .addHelpText(
    'after',
    '\nExit codes: 0 fine, 1 a check failed, 2 could not run.\nTry: agentdoc assemble https://lawworks.example',
  );

program
  .command('assemble')
  .description("write an agent's AgentDoc")
  .argument('<input>', 'an address, a card file, a folder with --as, or - for standard input')
  .option(...OUT)
  .option('--html', 'write one self-contained page')
  .option(...NO_PROBE)
  .option(...NO_READ_SITE)
  .option(...HEADER)
  .option(...AS)
  .option('--with <file>', 'add an evaluation record or a reputation report; may be repeated', collect)
  .option(...REQUIRE)
  .option('--against <file>', 'exit 1 if anything changed since this earlier AgentDoc')
  .addOption(failOn())
  .option('--self', "say in the document that the agent's own operator assembled it")
  .option(...JSON_FLAG)
  .addHelpText(
    'after',
    '\nIn CI:\n  agentdoc assemble agent.example --require "signed,retention<=30" --against last.json --fail-on worse',
  )
  .action(lazily(assembling, 'assemble'));

program
  .command('check')
  .description('check an AgentDoc or a bundle, offline')
  .argument('<file>', 'a file, or - for standard input')
  .option(...JSON_FLAG)
  .action(lazily(() => import('./check.ts'), 'check'));

program
  .command('lint')
  .description('find the faults in a card; exits 1 on an error')
  .argument('<input>', 'an address, a card file, a folder with --as, or - for standard input')
  .option(...NO_READ_SITE)
  .option(...HEADER)
  .option(...AS)
  .option(...JSON_FLAG)
  .action(lazily(() => import('./lint.ts'), 'lint'));

program
  .command('diff')
  .description('say what changed between two AgentDocs; exits 1 if anything did')
  .argument('<before>', 'a file or an address')
  .argument('<after>', 'a file or an address')
  .option(...NO_READ_SITE)
  .option(...JSON_FLAG)
  .action(lazily(() => import('./diff.ts'), 'diff'));

program
  .command('compare')
  .description('put up to 50 agents side by side; exits 1 if any could not be assembled')
  .argument('<addresses...>', 'addresses, files that list them, or - for standard input')
  .option(...NO_PROBE)
  .option(...NO_READ_SITE)
  .option(...REQUIRE)
  .option('--save <file>', 'save this comparison, for a later --against')
  .option('--against <file>', 'exit 1 if anything changed since this saved comparison')
  .addOption(failOn())
  .option('--csv', 'print CSV')
  .option(...JSON_FLAG)
  .addHelpText('after', '\nIn CI:\n  agentdoc compare vendors.txt --against last.json --save last.json --fail-on worse')
  .action(lazily(() => import('./compare.ts'), 'compare'));

program
  .command('init')
  .description('draft a Descriptor from a card, inventing nothing')
  .argument('<input>', 'a card file, an address, or - for standard input')
  .option(...OUT)
  .option(...JSON_FLAG)
  .action(lazily(operating, 'init'));

program
  .command('keygen')
  .description('make an Ed25519 private key unless the file holds one, and print its public JWKS')
  .argument('[file]', 'where the private key is, or goes', 'key.pem')
  .option('--jwks <file>', 'add the public key to this key set instead, keeping the keys that it holds')
  .option(...JSON_FLAG)
  .action(lazily(operating, 'keygen'));

program
  .command('sign')
  .description('sign a card, a Descriptor or terms')
  .argument('<file>', 'a file, or - for standard input')
  .option('--key <file>', 'the private key', 'key.pem')
  .option('--jku <url>', "for a card: where you publish the key's JWKS; without it the key is embedded")
  .option(...OUT)
  .option(...JSON_FLAG)
  .action(lazily(operating, 'sign'));

program
  .command('serve')
  .description('run the site; its settings come from the environment')
  .option('--port <number>', 'instead of PORT')
  .option('--host <address>', 'instead of HOST')

  .action(lazily(hosting, 'serve'));

program
  .command('remove')
  .description("remove documents from this site's store; their links then answer 410")
  .argument('<ids...>', 'their ids or permalinks, or - to read them from standard input')
  .option(...JSON_FLAG)
  .action(lazily(hosting, 'remove'));

program
  .command('copy-store')
  .description("copy the data folder's SQLite store into the empty database at DATABASE_URL")
  .option(...JSON_FLAG)
  .action(lazily(hosting, 'copy'));

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early. Anything else has cut the output short.
  process.exit(error.code === 'EPIPE' ? process.exitCode : reportFailure(error, false));
});

// A command's code may import from this file's bundle, and would wait for ever on a top-level await here.
program.parseAsync().catch((error: unknown) => {
  process.exitCode = reportFailure(error, process.argv.includes('--json'));
});
