// How people say what a caller needs in order to be let in.
import type { Cues } from '../cues.ts';

const KEY = `(api ?keys?|(api|access|bearer|auth|session|id) tokens?|(access|write|secret|license|bearer) keys?|oauth ?(2([.][01])?)?|jwt
  |openid connect|oidc|mtls|mutual tls|basic auth*|client (credentials|certificates?)|wallet signature|session id)`;
const ACCOUNT = '(auth|authentication|authori[sz]ation|credentials?|log ?in|sign ?(up|in)|registration|accounts?)';
const NEEDED = '(required|needed|necessary|mandatory)';
const WORK_ON_KEYS = '(detects?|scans?|finds?|audits?|tests?|flags?|implements?|handles?|reviews?|builds?|rotates?)';

export const authCues: Cues = {
  words: `auth*|unauthenticated|(api)?keys?|keyless|tokens?|oauth*|bearer|jwt|oidc|openid|m?tls|credentials?|log(ging)? ?in|sign(ing)? ?(up|in)
    |registration|accounts?|anonymous*|signature|signed|session|certificates?|identity|invit*|*listed`,
  heading: `^(api |agent )?(auth|authentication|authori[sz]ation|credentials|security schemes?|bearer|(x )?api key)( (and|&) {word}| methods?)?:?$
    |need an? (api key|account)|authenticate`,
  rules: [
    {
      weight: 9,
      says: [
        `(no|without( an?| any)?|zero) (${KEY}|auth|authentication)|(not|never|no) (need|require)s? ~ (${KEY}|${ACCOUNT})`,
        `(requires?|needs?|must (include|send|provide|pass|present|have|use|supply|carry)) ~ (${KEY}|authentication|auth)`,
        `(${KEY}|auth|authentication|log ?in|sign in) ~ (${NEEDED}|optional)|must (be )?authenticated?|(requests?|calls?) must be signed`,
        `(authenticat(es?|ed|ion)|auth|authori[sz]ed|secured|protected|gated)( {word}){0,3}(:| is| via| with| using| by| through| uses) … (${KEY}|bearer|tokens?|keys?|signatures?|wallet|none|headers?)`,
      ],
    },
    {
      weight: 7.5,
      says: [
        `authorization: (bearer|basic)|x api key|(send|pass|include|provide|put|supply)* ~ (${KEY}|key|token) … (header|bearer)|${KEY} ~ (in|via|as) ~ (headers?|bearer|authorization|body)`,
        `no ({word}, ){0,5}(or )?(keys?|tokens?|${ACCOUNT})(,.{1,80})? (is |are )?(currently )?${NEEDED}|keyless|wallet is ~ identity|identity is ~ wallet`,
        'anonymous(ly)? access*|access* anonymously|unauthenticated( access| requests| use|[.,)]|$)|only authenticated|authenticated {word} only|bearer (token )?auth*',
      ],
    },
    {
      weight: 5,
      says: [
        '(^|[,.;:(—] ?)no (accounts?|sign ?up|log ?in|registration|keys?|credentials)([,.;)]|$| and| or)|without (an account|signing up|logging in)|(requires?|need) an? ({word} )?account',
        '(get|obtain|create|generate|request|register|sign up)* … (an?|your) (free )?api (key|token) & you|your|to get|access|register|use',
        `(uses?|using|via|with|accepts?) ~ ${KEY} & your|access|requests?|calls?|callers?|clients?|endpoints?|auth`,
        '(sign|log) in (with|using) … to (use|access|call)|invit(e|ation) only|(allow|white) ?listed (callers|clients|ips)',
        `^(supports|uses) ~ (auth|authentication|${KEY})`,
      ],
    },
    { weight: 4, says: [`${KEY}|bearer|keys?|tokens?|anonymous|signature|{not} … ${ACCOUNT}`], underHeading: true },
  ],
  translated: [{ weight: 7, says: ['{credential} & {need}', '{not} ?{credential}'] }],
  adjustments: [
    [0.5, KEY],
    [
      -4,
      'invalid|missing|expired|unauthori[sz]ed|two factor|multi factor|2fa|mfa|third party|https?://\\S{1,80}oauth*',
    ],
    [-12, `^(it |this {word} )?${WORK_ON_KEYS} ([^,;(—]{1,60} )?(${KEY}|auth*)|leak*|hard ?coded|vulnerabilit*`],
  ],
  headingAdjustments: [[-12, 'examples?|samples?']],
  sources: { auth: 2, card: 1, api: 0.5, documentation: 0.5, terms: -1, privacy: -8.5 },
};
