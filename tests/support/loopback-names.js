// Loaded into a site under test with `--import`. Every name is then looked up at the test's own DNS server, so that
// connections can be tried without a host map and still reach no other machine.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';
import { isIP } from 'node:net';

const resolver = new dns.Resolver({ timeout: 1000, tries: 1 });
resolver.setServers([process.env.AGENTDOC_DNS_SERVERS]);
const systemLookup = dns.lookup;

dns.lookup = (name, options, done) => {
  if (isIP(name)) return systemLookup(name, options, done);
  resolver.resolve4(name, (error, addresses) => {
    // The system's resolver has its own code for a server that fails.
    if (error) done(error.code === 'ESERVFAIL' ? Object.assign(error, { code: 'EAI_AGAIN' }) : error);
    else if (options.all)
      done(
        null,
        addresses.map((address) => ({ address, family: 4 })),
      );
    else done(null, addresses[0], 4);
  });
};
syncBuiltinESMExports();
