import { describe, expect, test } from 'vitest';
import { canSearch } from '../../src/prose/language.ts';
import { findPassages } from '../../src/prose/passages.ts';
import { CUES, textsOn } from './reading.js';

/** A sentence on each topic, in the order of `CUES`, and then one on none. */
const SENTENCES = {
  German: `Jede Anfrage kostet 0,05 €.|Wir löschen Ihre Daten nach 30 Tagen.|Die Daten werden auf Servern in Deutschland verarbeitet.
    |Ihre Eingaben werden nicht zum Training von KI-Modellen verwendet.|Ein API-Schlüssel ist erforderlich.
    |Es sind maximal 60 Anfragen pro Minute möglich.|Der Agent gibt keine Rechtsberatung.|Wir freuen uns auf Ihre Nachricht.`,
  French: `Chaque appel coûte 0,05 €.|Vos données sont conservées pendant 13 mois.|Vos données sont hébergées en France.
    |Nous n'utilisons pas vos données pour entraîner nos modèles.|Une clé API est requise.
    |La limite est de 60 requêtes par minute.|L'agent ne donne pas de conseils juridiques.|Nous aimons les marées.`,
  Spanish: `Cada consulta cuesta 0,05 €.|Conservamos sus datos durante dos años.|Los datos se alojan en España.
    |No usamos sus datos para entrenar modelos.|Se requiere una clave de API.
    |El límite es de 60 solicitudes por minuto.|No ofrece asesoramiento legal.|Nos gustan las mareas.`,
  Portuguese: `Cada consulta custa R$ 0,50.|Os seus dados são excluídos após 30 dias.|Os dados são processados no Brasil.
    |Não usamos os seus dados para treinar modelos.|É necessária uma chave de API.
    |O limite é de 60 requisições por minuto.|Não oferece aconselhamento jurídico.|Gostamos das marés.`,
  Italian: `Ogni richiesta costa 0,05 €.|I dati sono cancellati dopo 30 giorni.|I dati sono trattati in Italia.
    |Non usiamo i tuoi dati per addestrare modelli.|È necessaria una chiave API.
    |Il limite è di 60 richieste al minuto.|Non fornisce consulenza legale.|Ci piacciono le maree.`,
  Dutch: `Een aanroep kost € 0,05.|Wij bewaren uw gegevens twee jaar.|Uw gegevens worden in Nederland verwerkt.
    |Wij gebruiken uw gegevens niet om modellen te trainen.|Een API-sleutel is vereist.
    |De limiet is 60 verzoeken per minuut.|De agent geeft geen juridisch advies.|Wij houden van het getij.`,
  Japanese: `料金は1回あたり5円です。|お客様のデータは三十日間保存されます。|データは日本国内のサーバーで処理されます。
    |入力データをモデルの学習に使用しません。|APIキーが必要です。|1分あたり最大60回までです。|法的な助言は行いません。|潮の時刻を調べます。`,
  Chinese: `每次调用的价格为0.5元。|我们会在30天后删除您的数据。|您的数据存储在新加坡的服务器上。
    |我们不会使用您的数据训练模型。|调用需要API密钥。|每分钟最多60次请求。|本服务不提供法律建议。|查询潮汐时间。`,
};

const textOf = (texts, language) => ({ language, blocks: texts.map((text) => ({ kind: 'paragraph', text })) });

test.each(Object.entries(SENTENCES))(
  '%s is searched on every topic, though the page says it is English',
  async (_, all) => {
    const sentences = all.split(/\s*\|/);
    const text = textOf(sentences, 'en');
    expect(canSearch(text)).toBe(true);
    const passages = await findPassages([{ source: 'page', purpose: 'documentation', ...text }], CUES);
    expect(passages.map(({ topic, text }) => [topic, text])).toEqual(
      Object.keys(CUES).map((topic, index) => [topic, sentences[index]]),
    );
  },
);

describe('a language without cues', () => {
  test.each([
    ['Swedish', 'Vi sparar dina uppgifter i trettio dagar och de lämnas inte ut till någon som inte arbetar för oss.'],
    [
      'Danish',
      'Vi gemmer dine oplysninger i tredive dage, og de bliver ikke givet til andre end dem, der arbejder for os.',
    ],
    ['Polish', 'Twoje dane są przechowywane przez trzydzieści dni i nie są udostępniane, o ile nie jest to konieczne.'],
    ['Turkish', 'Verileriniz otuz gün boyunca saklanır ve bu süre bir sonraki işlem için uzatılmaz.'],
    ['Indonesian', 'Kami menyimpan data Anda selama tiga puluh hari dan tidak membagikannya dengan pihak lain.'],
    ['Swahili', 'Tunahifadhi taarifa zako kwa siku thelathini kisha tunazifuta kabisa kutoka kwenye seva zetu.'],
    ['Russian', 'Мы храним ваши данные тридцать дней, а API key не требуется.'],
    ['Korean', '고객의 데이터는 삼십 일 동안 보관된 후 삭제됩니다.'],
    ['Arabic', 'نحتفظ ببياناتك لمدة ثلاثين يوما ثم نحذفها.'],
  ])('%s cannot be searched, whatever is declared', (_, sentence) => {
    expect(canSearch(textOf([sentence, sentence, sentence], 'en'))).toBe(false);
  });

  test('its amounts are still found', async () => {
    const page = 'Мы отвечаем на вопросы о приливах и отливах в любом порту.\n\nОдин запрос стоит 5 ₽.';
    expect(await textsOn('price', page, 'home')).toEqual(['Один запрос стоит 5 ₽.']);
  });

  test('the declaration decides only where there is too little text', () => {
    expect(canSearch(textOf(['Tietosuojaseloste'], 'fi-FI'))).toBe(false);
    expect(canSearch(textOf(['We keep the files that you send for a month.'], 'fi-FI'))).toBe(true);
    expect(canSearch(textOf([]))).toBe(true);
  });
});

test('English with little grammar can be searched', () => {
  expect(canSearch(textOf(Array(30).fill('GET /tides/high Harbour tide heights, JSON')))).toBe(true);
});
