// The terms that cues may use in English, and the amounts of money that they may use in any language.
import type { Vocabulary } from './phrase.ts';
import { COUNTRY_MARK } from './plain-form.ts';

export const ANY_LANGUAGE: Vocabulary = {
  isUnspaced: true,
  terms: {
    currency: `usd[ct]?|eurc?|gbp|chf|jpy|cny|rmb|inr|krw|brl|cad|aud|sek|nok|dkk|pln|czk|rub|eth|btc|sol|xrp|dai|sats?|satoshis
      |dollars?|euros?|cents?|dólares|reais|kr|zł|руб|元|円|원|美元|ドル`,
    amount: `(us|[acr])?[$€£¥￥₹₩₽₺] ?[.]?#|# ?([€₽₺]|[$£](?![a-z\\d])|{currency}(?![a-z]))|(usdc?|eur|gbp|chf|inr|cny|jpy) ?#`,
  },
};

export const ENGLISH: Vocabulary = {
  terms: {
    ...ANY_LANGUAGE.terms,
    word: '[a-z\\d]+',
    count: `#|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|[a-z]{3,5}teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred`,
    period: `{count}[)+]? ?(calendar |business |working |additional |more |academic |fiscal |full |further )?(seconds?|minutes?|hours?|days?|weeks?|fortnights?|months?|quarters?|decades?|years?(?! (old|of age)))
      |# ?(h|hrs?|d|mins?)|(several|few) (minutes|hours|days|weeks|months|years)`,
    not: 'not|never|no|nothing|none|neither|nor|without',
    /** What a caller hands over for the work itself, which a buyer cares about most. */
    content: `contents?|prompts?|inputs?|outputs?|uploads?|uploaded|files?|documents?|conversations?|chats?|messages?|quer(y|ies)
      |requests?|responses?|transcripts?|recordings?|audio|images?|photos?|videos?|text|payloads?|submissions?|attachments?
      |screenshots?|pdfs?|spreadsheets?|artifacts?|r[eé]sum[eé]s?|cvs?|scans
      |(customer|business|client|api|task) data|(your|source) code`,
    data: `{content}|data|information|info|records?|logs?|details|pii|accounts?|profiles?|history|results?|backups?|copies
      |e ?mails?|address(es)?|identifiers?|metadata|telemetry|correspondence|communications|invoices?|entries|posts?|postings?|comments?|urls?|samples|feedback|traffic|stuff|names?|events|traces|notes|questions|mail|embeddings|location|statistics|interactions
      |anything|nothing|everything|(what|whatever) you`,
    /** A sentence that only says where the answer is. */
    signpost: `(for|to (learn|read|find out)|like to learn) (more|further|additional)|for (details|information)|learn more|please (see|refer|read|review)
      |(describes|explains|sets out|covers|outlines|tells you) (how|what|the|our)`,
    country: `${COUNTRY_MARK}*|usa|united (states|kingdom)`,
    place: `{country}|uk|u[.]k|eu|e[.]u|eea|european economic area|europe|america|asia|africa|england|scotland|korea|holland
      |turkey|russian federation|czech republic|european union|member states?|california|virginia|oregon|ohio|iowa|texas|new york|washington|massachusetts|illinois|florida
      |colorado|nevada|utah|arizona|new jersey|pennsylvania|michigan|minnesota|maryland|missouri|(north|south) carolina|ontario|quebec
      |chicago|dallas|atlanta|boston|los angeles|montreal|nuremberg|falkenstein|munich|milan|madrid|warsaw|vienna|oslo|seoul|s[aã]o paulo
      |frankfurt|berlin|dublin|london|paris|amsterdam|stockholm
      |helsinki|zurich|seattle|san francisco|manila|tokyo|sydney|mumbai|toronto|(usa?|eu|ap|ca|sa|europe|asia) (north|south|east|west|central)* ?\\d`,
  },
};
