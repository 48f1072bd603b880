// The languages that we can search besides English. To add one, add its row: the topics' rules are written in these terms.
import type { Phrase } from './cues.ts';

/** Terms that every row gives. */
export type Term =
  | 'not'
  | 'data'
  | 'keep'
  | 'delete'
  | 'period'
  | 'asLongAs'
  | 'host'
  | 'abroad'
  | 'train'
  | 'model'
  | 'free'
  | 'charge'
  | 'credential'
  | 'need'
  | 'limit'
  | 'rate'
  | 'refuse';

export interface Language {
  /** Frequent words that the other languages here do not share, or the script that it alone is written in. */
  toldBy: string | RegExp;
  terms: Record<Term, Phrase>;
}

export const LANGUAGES: Record<string, Language> = {
  de: {
    toldBy: 'und der die das nicht wir sie ihre werden wird ist mit für von zu auf eine oder bei sind daten',
    terms: {
      not: 'nicht|nie|niemals|kein*|ohne',
      data: '*daten|informationen|inhalte*|eingaben|dateien|dokumente*|anfragen|protokolle|log*|nachrichten',
      keep: 'speicher(n|t|ung|dauer|frist)|gespeichert|aufbewahr*|bewahr*|vorgehalten',
      delete: 'lösch*|gelöscht|anonymisiert|vernichtet',
      period:
        '(#|ein*|zwei|drei|vier|sechs|sieben|zehn|zwölf|vierzehn|dreißig) (stunde|tag|woche|monat|jahr)(e|en|n|es)?',
      asLongAs: 'so ?lange|sobald|dauerhaft|unbegrenzt|für die dauer|nicht mehr|sofort|unverzüglich',
      host: 'server*|rechenzentr*|gehostet|hosting|gespeichert|speichern|verarbeite[nt]|verarbeitung|übermitt*|übertragen',
      abroad:
        'usa|eu|ewr|europa|europäischen (union|wirtschaftsraum*)|vereinigten staaten|dritt(land|länder|staat)*|frankfurt',
      train: '*training*|trainier*',
      model: '*modell*|ki|künstliche* intelligenz|trainingszweck*',
      free: 'kostenlos*|kostenfrei*|gratis|gebührenfrei|unentgeltlich',
      charge: 'kostet|kosten|preis*|gebühr*|(pro|je) (anfrage|aufruf|monat|jahr|nutzer|seite)|monat(lich)?|jährlich',
      credential:
        'api (schlüssel*|keys?|token)|zugangs(token|schlüssel)|authentifizierung|anmeldung|registrierung|oauth|bearer',
      need: 'erforderlich|benötig*|nötig|notwendig|erfordert|erfolgt|brauch*',
      limit: 'maximal*|höchstens|begrenzt|beschränkt|*limit*|bis zu',
      rate: '# (anfragen|aufrufe|abfragen) (pro|je|am)|# ?[kmg]b|# (zeichen|seiten)',
      refuse: '(keine|nicht) ~ *beratung|lehn(t|en) … ab|verweigert|nicht (geeignet|bestimmt|gestattet)|untersagt',
    },
  },
  fr: {
    toldBy: 'les des et vous nous vos votre est sont pour dans une pas aux sur avec données du ces être',
    terms: {
      not: 'pas|jamais|aucune?|sans|ni',
      data: 'données|informations|contenus?|fichiers?|documents?|requêtes?|journaux|logs|messages|conversations',
      keep: 'conserv*|stock(é|ons|e)*|gard(é|ons)*|archiv*',
      delete: 'supprim*|suppression|effac*|détruit*|anonymis*',
      period:
        '(#|une?|deux|trois|cinq|six|sept|dix|douze|treize|trente)[)]? (heures?|jours?|semaines?|mois|ans?|années?)',
      asLongAs:
        'aussi longtemps|tant que|(durée|temps) ~ nécessaire|pendant (toute )?la durée|indéfiniment|immédiatement',
      host: 'serveurs?|héberg*|stocké*|traitée?s|transf[ée]r*|centres? de données',
      abroad: 'ue|eee|europe|espace économique européen|pays tiers|paris',
      train: 'entra[iî]n(er|ement|ons|és?)',
      model: 'modèles?|ia|intelligence artificielle|algorithmes?',
      free: 'gratuit*|sans frais',
      charge: 'co[uû]te*|prix|tarifs?|factur*|frais|abonnement|par (requête|appel|an|utilisateur|page)|mois',
      credential: "clés? (d')?api|jeton|authentification|inscription|oauth|bearer",
      need: 'requise?s?|nécessaires?|nécessite*|obligatoire|exige*|besoin|se fait',
      limit: 'maximum|maximale?|limit*|au plus|jusqu.à',
      rate: '# (requêtes|appels) par|# ?[kmg][ob]|# (caractères|pages)',
      refuse: '(pas|aucun) ~ (conseils?|avis)|refuse|(est|sont) interdite?s?|pas destiné',
    },
  },
  es: {
    toldBy: 'el los las y del sus su con una datos es usted nuestro nuestros puede información lo al sin',
    terms: {
      not: 'no|nunca|ning[uú]n*|sin|ni',
      data: 'datos|información|contenidos?|archivos?|documentos?|consultas|solicitudes|registros|mensajes|conversaciones',
      keep: 'conserv*|almacen*|guard(a|amos|an|ad)*|reten*|mant(en|ien)*',
      delete: 'elimin*|borr(a|ad)*|suprim*|anonimiz*',
      period: '(#|una?|dos|tres|cinco|seis|siete|diez|doce|treinta)[)]? (horas?|días?|semanas?|mes(es)?|años?)',
      asLongAs: 'mientras|(tiempo|plazo) ~ necesario|indefinidamente|inmediatamente|ya no sean',
      host: 'servidor*|aloj*|almacen*|procesa*|trata(n|dos)|transf[ie]*|centros? de datos',
      abroad: 'ue|eee|ee[.]? ?uu|europa|espacio económico europeo|terceros países|otros países',
      train: 'entren*',
      model: 'modelos?|ia|inteligencia artificial|algoritmos?',
      free: 'gratis|gratuit*|sin (coste|costo|cargo)',
      charge: 'cuesta*|precios?|tarifas?|cost[eo]|cobr*|por (solicitud|llamada|consulta|usuario|página)|mes|al año',
      credential: 'claves? (de )?api|api key|token|autenticación|registrarse|oauth|bearer',
      need: 'requier*|requerid*|necesari*|necesit*|obligatori*|mediante',
      limit: 'máximo|límite|limitad*|hasta',
      rate: '# (solicitudes|peticiones|llamadas|consultas) (por|al)|# ?[kmg]b|# (caracteres|páginas)',
      refuse: 'no ~ (asesoramiento|asesoría|consejos?)|rechaza|(está|queda) prohibido',
    },
  },
  pt: {
    toldBy: 'os não dados uma com seus suas você são em ao dos informações pelo nossos seu ou é',
    terms: {
      not: 'não|nunca|nenhum*|sem|nem',
      data: 'dados|informaç(ão|ões)|conteúdos?|arquivos?|ficheiros?|documentos?|consultas|regist(r)?os|logs|mensagens|conversas',
      keep: 'conserv*|armazen*|guard(a|ad)*|ret(id|em|en|er)*|mant(id|em|er)*',
      delete: 'exclu[íi](d|m|r)*|elimin*|apag*|anonimiz*',
      period: '(#|uma?|dois|duas|três|cinco|seis|sete|dez|doze|trinta)[)]? (horas?|dias?|semanas?|mês|meses|anos?)',
      asLongAs: 'enquanto|(tempo|período|prazo) ~ necessário|indefinidamente|imediatamente',
      host: 'servidor*|hosped*|aloj*|armazen*|processad*|tratados|transfer*|centros? de dados',
      abroad: 'ue|eee|eua|europa|espaço econ[óô]mico europeu|países terceiros|outros países',
      train: 'trein*',
      model: 'modelos?|ia|inteligência artificial|algoritmos?',
      free: 'grátis|gratuit*|sem custos?',
      charge: 'custa*|custo|preços?|tarifas?|cobr*|por (requisição|chamada|consulta|usuário|utilizador|página|ano)|mês',
      credential: 'chaves? (de |da )?api|api key|token|autenticação|cadastro|oauth|bearer',
      need: 'requer*|necessári*|precis*|obrigatóri*|exig*|feita',
      limit: 'máximo|limit*|até',
      rate: '# (requisições|solicitações|pedidos|chamadas|consultas) por|# ?[kmg]b|# (caracteres|páginas)',
      refuse: 'não ~ (aconselhamento|conselhos?|consultoria)|recusa|é (proibido|vedado)',
    },
  },
  it: {
    toldBy: 'il di che gli della dei dati sono è delle nel tuoi alla essere questo ogni degli non',
    terms: {
      not: 'non|mai|nessun*|senza|né',
      data: 'dati|informazioni|contenut[oi]|file|document[oi]|richieste|log|messaggi|conversazioni',
      keep: 'conserv*|memorizz*|archivi(a|at)*|manten*',
      delete: 'cancell*|elimin*|anonimizz*',
      period:
        '(#|una?|due|tre|cinque|sei|sette|dieci|dodici|trenta)[)]? (or[ae]|giorn[oi]|settiman[ae]|mes[ei]|ann[oi])',
      asLongAs:
        'finché|fino a quando|(tempo|periodo) ~ necessario|tempo indeterminato|immediatamente|per (tutta )?la durata',
      host: 'server|ospitat*|conservati|archiviati|trattati|elaborati|trasferi*|data center',
      abroad: 'ue|usa|europa|spazio economico europeo|paesi terzi|altri paesi',
      train: 'addestr*|allen(are|amento)',
      model: 'modell[oi]|ia|intelligenza artificiale|algoritm[oi]',
      free: 'gratis|gratuit*|senza costi',
      charge:
        'cost[ao]|costano|prezz[oi]|tariff[ae]|abbonamento|(per|a) (richiesta|chiamata|utente|pagina)|mese|all.anno',
      credential: 'chiave api|api key|token|autenticazione|registrazione|oauth|bearer',
      need: 'richie(de|dono|st[ao])|necessari*|obbligatori*|serve|avviene',
      limit: 'massim[oa]|limit*|fino a',
      rate: '# (richieste|chiamate) (al|per|all)|# ?[kmg]b|# (caratteri|pagine)',
      refuse: 'non ~ (consulenz[ae]|consigli|pareri)|rifiuta|è vietato',
    },
  },
  nl: {
    toldBy: 'het een van wij uw niet worden wordt voor zijn gegevens deze dat op onze naar geen bij',
    terms: {
      not: 'niet|nooit|geen|zonder',
      data: '*gegevens|data|informatie|inhoud|*bestanden|documenten|verzoeken|logs|berichten|gesprekken',
      keep: 'bewa(ar|ren)*|opgeslagen|opslaan|slaan',
      delete: 'verwijder*|gewist|wissen|vernietig*|geanonimiseerd',
      period:
        '(#|een|één|twee|drie|vijf|zes|zeven|tien|twaalf|dertig)[)]? (uur|dag(en)?|we(ek|ken)|maand(en)?|ja(ar|ren))',
      asLongAs: 'zo ?lang|niet langer|onbeperkt|onbepaalde tijd|onmiddellijk|zodra',
      host: 'servers?|gehost|opgeslagen|verwerk(t|en)|doorge(geven|ven)|doorgifte|datacent*',
      abroad: 'eu|eer|vs|europa|europese economische ruimte|derde landen|andere landen|amsterdam',
      train: 'train(en|ing|t)|getraind',
      model: '*model(len)?|ai|kunstmatige intelligentie|algoritme*',
      free: 'gratis|kosteloos',
      charge: 'kost(en)?|prijs|tarie(f|ven)|abonnement|per (verzoek|aanroep|jaar|gebruiker|pagina)|maand',
      credential: 'api (sleutel|key)|token|authenticatie|registratie|oauth|bearer',
      need: 'vereist|nodig|verplicht|verloopt',
      limit: 'maxim(aal|um|ale)|*limiet|beperkt|hoogstens',
      rate: '# (verzoeken|aanvragen|aanroepen) per|# ?[kmg]b|# (tekens|pagina.s)',
      refuse: 'geen ~ *advies|weigert|niet (toegestaan|bedoeld)|verboden',
    },
  },
  ja: {
    toldBy: /[\u3040-\u30ff]/g,
    terms: {
      not: 'ません|しない|されない|不要|なし',
      data: 'データ|情報|ファイル|ログ|入力|コンテンツ|文書|会話|履歴',
      keep: '保存|保管|保持',
      delete: '削除|消去|破棄|廃棄',
      period: '[\\d０-９一二三五六七九十百]{1,4} ?(時間|日間|日後|日以内|週間|[かヶヵカ]月|年間|年後)',
      asLongAs: '必要な(期間|範囲|限り)|無期限|直ちに|速やかに|遅滞なく',
      host: 'サーバ|データセンター|保存|保管|処理|移転|リージョン',
      abroad: '米国|国内|国外|海外|外国|欧州|東京',
      train: '学習|訓練|トレーニング',
      model: 'モデル|ai|人工知能',
      free: '無料|無償',
      charge: '料金|価格|月額|年額|あたり|につき|課金|税込|/月',
      credential: 'api ?キー|トークン|認証|oauth|bearer',
      need: '必要|必須|使用',
      limit: '最大|上限|制限|まで',
      rate: '# ?(回|リクエスト|件|文字|[kmg]b)',
      refuse: '(助言|アドバイス|診断) … (ません|しない)|お断り|禁止',
    },
  },
  zh: {
    toldBy: /[\u4e00-\u9fff]/g,
    terms: {
      not: '不[会會予再]|不(?=保|存|[储儲]|需|使?用)|[无無](需|(?= ?api|注册|密))|[绝絕]不|免(?=注册|登录)',
      data: '数据|數據|信息|資訊|資料|文件|檔案|日志|日誌|内容|內容|输入|輸入|对话|對話|记录|記錄',
      keep: '保存|保留|存[储儲]|[储儲]存|留存',
      delete: '[删刪]除|清除|销毁|銷毀|匿名化',
      period:
        '[\\d一二两兩三五六七九十百半]{1,4} ?(小[时時]|天|日[内內后後]|周|週|[个個]月)|(?<!\\d)[\\d一二两兩三五十半]{1,2} ?年',
      asLongAs: '(必需|必要|所需) … (期[间間限]|[时時][间間])|永久|立即',
      host: '服务器|伺服器|数据中心|存[储儲]|[储儲]存|保存|传输|傳輸|托管',
      abroad: '境[内內外]|中华人民共和国|香港|欧洲|歐洲',
      train: '训练|訓練',
      model: '模型|ai|人工智[能慧]|算法',
      free: '免[费費]|不收[费費]|无计费',
      charge: '[价價]格|[费費]用|收[费費]|[计計][费費]|定[价價]|每[次月年]|/ ?[次月年]',
      credential: 'api ?key|密[钥鑰]|金鑰|令牌|身份验证|鉴权|注册|註冊|oauth|bearer',
      need: '需要|必[须須]|[请請]使用|携带',
      limit: '最多|最大|上限|限制|限流|不超[过過]|每(分[钟鐘]|秒|天|小[时時])',
      rate: '# ?(次|[个個]?[请請]求|字符|[kmg]b)',
      refuse: '不(提供|构成|構成) … (建[议議]|意[见見]|咨询)|拒[绝絕](回答|处理|提供)|不得[将將用利]',
    },
  },
};
