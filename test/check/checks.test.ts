import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEVERITIES } from "../../shared/segment.js";
import { kindsOn, warningsOn } from "./support.js";

const judges = (rows) =>
  test.each(rows)("[%s] %s: %j → %j", (kinds, ...segment) => {
    expect(kindsOn(...segment)).toBe(kinds);
  });

const RUSSIAN = "{n, plural, one {# книга} few {# книги} many {# книг} other {# книги}}";
const BOOKS = "{n, plural, one {# book} other {# books}}";
const GUEST = "{who, select, host {Your room} guest {Their room} other {A room}}";

describe("placeholders", () => {
  judges([
    ["placeholder", "de", "%s won %d games.", "%d Spiele gewann %s."],
    ["", "de", "%s won %d games.", "%2$d Spiele gewann %1$s."],
    ["placeholder", "de", "The game is over.", "Das Spiel von %s ist aus."],
    ["placeholder", "de", "%n game(s) played", "Spiel(e) gespielt"],
    ["placeholder", "fr", "Hello %(name)s", "Bonjour %(nom)s"],
    ["placeholder", "fr", "Open %1 in %2", "Ouvrir %1 dans %3"],
    ["placeholder", "de", "Hello {{user}}", "Hallo {{User}}"],
    ["", "de", "Hello {{user}}", "Hallo {{ user }}"],
    ["placeholder", "de", "Page {0} of {1}", "Seite {0} von {0}"],
    ["", "de", "Page {} of {}", "Seite {0} von {1}"],
    ["placeholder", "de", "The :field is too long.", "Das :Feld ist zu lang."],
    ["", "de", ":field is too long.", ":Field ist zu lang."],
    ["", "de", "Save 20% on a 50% mix.", "Sparen Sie 20 % bei einer 50%igen Mischung."],
    ["", "tr", "Save 20% on shoes", "Ayakkabılarda %20 indirim"],
    ["", "de", "%b %d, %Y at %I:%M %p", "%d.%m.%Y um %H:%M"],
    ["", "de", "Usage: copy <file> {on|off}", "Aufruf: copy <Datei> {on|off}"],
    ["identifier", "de", "Pass --dry-run to try it.", "Zum Testen --trocken angeben."],
  ]);
});

describe("ICU messages", () => {
  judges([
    ["", "ru", BOOKS, RUSSIAN],
    ["", "ja", BOOKS, "{n, plural, other {#冊の本}}"],
    ["", "fr", BOOKS, "{n, plural, one {un livre} other {# livres}}"],
    ["plural", "ru", BOOKS, "{n, plural, one {# книга} other {# книг}}"],
    ["placeholder", "de", BOOKS, "{n, plural, one {# Buch} sonst {# Bücher}}"],
    ["placeholder", "de", BOOKS, "{n, plural, eins {# Buch} other {# Bücher}}"],
    ["placeholder", "de", BOOKS, "{Zahl, plural, one {# Buch} other {# Bücher}}"],
    ["placeholder", "de", BOOKS, "{n, plural, one {# Buch} other {Bücher}}"],
    [
      "placeholder",
      "de",
      GUEST,
      "{who, select, host {Ihr Raum} Gast {Deren Raum} other {Ein Raum}}",
    ],
    ["placeholder", "fr", "By {name} on {day, date}", "De l'{name} le {day, date}"],
  ]);
});

describe("markup, links and layout", () => {
  judges([
    ["tags", "de", "Press <1>Play</1> now.", "Drücken Sie jetzt Abspielen."],
    ["tags", "de", "Press <em>Play</em> now.", "Drücken Sie jetzt <em>Abspielen."],
    ["tags", "de", "<b>Very <i>big</i></b>", "<b>Sehr <i>groß</b></i>"],
    ["tags", "de", 'See <a href="/shop">the shop</a>.', 'Siehe <a href="/laden">den Laden</a>.'],
    ["", "de", '<a title="Shop" href="/s">Go</a>', '<a href="/s" title="Laden">Los</a>'],
    [
      "link",
      "de",
      "Go to https://example.org/news now.",
      "Besuchen Sie https://example.org/neues.",
    ],
    [
      "",
      "ja",
      "See https://example.org/news today.",
      "今日https://example.org/newsをご覧ください。",
    ],
    ["link", "de", "Write to help@example.org.", "Schreiben Sie an hilfe@example.org."],
    ["link", "de", "Read [the guide](guide.md).", "Lesen Sie [die Anleitung] (guide.md)."],
    ["layout", "de", "Done\n", "Fertig"],
    ["", "de", "\n    Done\n  ", "Fertig"],
    ["length", "de", "Undo", "Rückgängig", { maxLength: 8 }],
    ["", "de", "Undo", "Zurück", { maxLength: 6 }],
  ]);
});

describe("values", () => {
  judges([
    ["", "de", "We open at 3:30 PM.", "Wir öffnen um 15:30 Uhr."],
    ["", "de", "We open at 3:30 PM.", "Wir öffnen um 15.30 Uhr."],
    ["", "fr", "We open at 7 p.m.", "Nous ouvrons à 19h00."],
    ["", "de", "We open at 7 p.m.", "Wir öffnen um 7 Uhr abends."],
    ["", "de", "Open 2-5 pm daily.", "Täglich 14–17 Uhr geöffnet."],
    ["", "de>en", "Wir öffnen um 15:30 Uhr.", "We open at 3:30 PM."],
    ["date", "de", "We open at 3:30 PM.", "Wir öffnen um 3:30 Uhr."],
    ["number", "de", "We open at 3:30 PM.", "Wir öffnen um 16:30 Uhr."],
    ["date", "de", "Lunch is at 7 p.m. today.", "Das Mittagessen ist heute um 7 Uhr."],
    ["", "de", "We open at 1 p.m.", "Wir öffnen um 1 Uhr mittags."],
    ["unit", "de", "Use 3 drops every 6 hours.", "Nehmen Sie 6 Tropfen alle 3 Stunden."],
    ["unit", "fr", "Give 4 mg every 12 h.", "Donnez 12 mg toutes les 4 h."],
    ["", "de", "Use 3 drops every 6 hours.", "Nehmen Sie alle 6 Stunden 3 Tropfen."],
    ["number", "fr", "Tighten the four screws.", "Serrez les six vis."],
    ["", "fr", "Tighten the four new screws.", "Serrez les quatre boulons neufs."],
    ["", "fr", "It is a new kit with four screws.", "C'est un kit neuf à 4 vis."],
    ["", "es", "It dates from the 14th century.", "Data del siglo XIV."],
    ["number", "es", "It dates from the 14th century.", "Data del siglo XVI."],
    ["", "de", "We are there for you 24/7.", "Wir sind rund um die Uhr für Sie da."],
    ["", "de", "It carries 2,500 kg.", "Es trägt 2,5 t."],
    ["number", "de", "It holds 1,200 litres.", "Es fasst 1,200 Liter."],
    ["number", "de>en", "Es fasst 1.200 Liter.", "It holds 1.200 liters."],
    ["", "de", "It holds 1,200 litres.", "Es fasst 1.200 Liter."],
    ["", "de-CH", "It holds 1,200 litres.", "Es fasst 1’200 Liter."],
    ["", "fr", "It holds 1,200.5 litres.", "Il contient 1 200,5 litres."],
    ["", "ja", "It holds 1,200 litres.", "容量は1,200リットルです。"],
    ["", "es-MX", "It holds 1,200 litres.", "Contiene 1,200 litros."],
    ["", "ar", "It holds 25 litres.", "سعته تبلغ ٢٥ لترًا."],
    ["", "de", "See figure 12.104.", "Siehe Abbildung 12.104."],
    ["", "de", "Cut off .25 cm.", "Schneiden Sie 0,25 cm ab."],
    ["number", "de", "Take 5 mg.", "Nehmen Sie 2,5 mg."],
    ["number", "de", "Take 2 tablets daily.", "Nehmen Sie täglich Tabletten."],
    ["", "de", "Take 2 tablets daily.", "Nehmen Sie täglich zwei Tabletten."],
    ["", "de", "Take twenty drops.", "Nehmen Sie 20 Tropfen."],
    ["", "ja", "About 1.5 million people came.", "約150万人が来場しました。"],
    ["number", "de", "It cost 3 billion euros.", "Es kostete 3 Billionen Euro."],
    ["", "de", "It cost 3 billion euros.", "Es kostete 3 Milliarden Euro."],
    ["unit", "de", "Drill a 6 mm hole.", "Bohren Sie ein 6 cm großes Loch."],
    ["unit", "ru", "Wait for 20 minutes.", "Подождите 20 секунд."],
    ["unit", "fr", "It costs $40 a month.", "Cela coûte 40 € par mois."],
    ["unit", "de", "It is 10 miles away.", "Es ist 10 km entfernt."],
    ["", "de", "It is 10 miles away.", "Es ist 16 km entfernt."],
    ["", "de", "Bake at 350 °F.", "Bei 175 °C backen."],
    ["", "de", "It ends on March 14, 2031.", "Es endet am 14.3.2031."],
    ["date", "de", "It ends on March 14.", "Es endet am 14. Mai."],
    ["date", "fr", "We ship on Monday.", "Nous expédions mardi."],
    ["date", "de", "It ends on 03/04/2031.", "Es endet am 03.04.2031."],
    ["", "en-GB>de", "It ends on 03/04/2031.", "Es endet am 03.04.2031."],
  ]);
});

describe("negation", () => {
  const src = "The key is not valid here.";
  test.each([
    ["de", "Der Schlüssel ist hier nicht gültig.", "nicht "],
    ["fr", "La clé n'est pas valide ici.", "pas "],
    ["es", "La clave no es válida aquí.", "no "],
    ["it", "La chiave non è valida qui.", "non "],
    ["pt", "A chave não é válida aqui.", "não "],
    ["nl", "De sleutel is hier niet geldig.", "niet "],
    ["pl", "Klucz nie jest tutaj ważny.", "nie "],
    ["cs", "Klíč zde nemá platnost.", "ne"],
    ["ru", "Ключ здесь не действует.", "не "],
    ["sv", "Nyckeln är inte giltig här.", "inte "],
    ["tr", "Anahtar burada geçerli değil.", " değil"],
    ["ja", "このキーはここでは有効ではありません。", "はありません"],
    ["zh", "该密钥在这里不起作用。", "不"],
    ["ko", "이 키는 여기서 유효하지 않습니다.", "지 않습"],
  ])("is followed in %s", (language, mt, negation) => {
    const affirmed = mt.replace(negation, "");
    expect(kindsOn(language, src, mt)).toBe("");
    expect(kindsOn(language, src, affirmed)).toBe("negation");
    expect(kindsOn(language, src.replace("not ", ""), mt)).toBe("negation");
  });

  judges([
    ["", "de", src, "Der Schlüssel ist hier ungültig."],
    ["", "fr", "Printer not found", "Imprimante introuvable"],
    ["", "de", "Saving failed.", "Speichern nicht möglich."],
    ["", "de", "Do_n't save", "_Nicht speichern"],
    ["", "de", "See rule No 12.", "Siehe Regel Nr. 12."],
    ["", "de", "The column is NOT NULL.", "Die Spalte ist NOT NULL."],
    ["", "sw", src, "Ufunguo si halali hapa."],
  ]);
});

const TWO = "Close the lid before you start the machine. Wait until the green lamp goes on.";
const ONE = "Close the lid before you start.";
const SOUND = "Schließen Sie vor dem Start den Deckel.";

describe("meaning", () => {
  judges([
    ["omission", "de", TWO, "Schließen Sie zuerst den Deckel."],
    ["omission", "de", TWO, "Schließen Sie den Deckel, bevor Sie die"],
    ["", "zh", TWO, "启动机器前请盖上盖子。等待绿灯亮起。"],
    [
      "addition",
      "de",
      ONE,
      `${SOUND} Unsere Geräte sind seit vielen Jahren für ihre Qualität bekannt.`,
    ],
    ["untranslated", "de", ONE, ONE],
    ["untranslated", "ru", ONE, ONE],
    [
      "untranslated",
      "de",
      TWO,
      "Close the lid before you start the machine. Warten Sie auf das grüne Licht.",
    ],
    ["untranslated", "de", ONE, ""],
    ["", "de", "Adobe Acrobat Reader", "Adobe Acrobat Reader"],
    ["", "de", "git push --all origin", "git push --all origin"],
    ["", "en>en-GB", ONE, ONE],
    ["language", "ru", ONE, SOUND],
    ["repetition", "de", ONE, "Schließen Sie den den den den Deckel."],
    ["repetition", "zh", ONE, "开始前请盖上盖子盖子盖子盖子。"],
    ["", "de", "It is very, very, very hot.", "Es ist sehr, sehr, sehr heiß."],
    ["", "de", "Files that the user has", "Dateien, die die Nutzerin hat"],
    ["chatter", "de", ONE, `Translation: ${SOUND}`],
    ["chatter", "de", ONE, `Auf Deutsch: ${SOUND}`],
    ["", "de", "Note: the translation is saved.", "Hinweis: Die Übersetzung wird gespeichert."],
    ["", "de", "Sure! Here is your code: %s", "Klar! Hier ist Ihr Code: %s"],
  ]);
});

test("a warning says where the fault is", () => {
  const [src, mt] = ["<1>Lift</1> up to 2,500 kg.", "<1>Heben</1> Sie bis zu 2,500 kg."];
  const [{ place, sourcePlace, severity }] = warningsOn("de", src, mt);
  expect(mt.slice(place.start, place.end)).toBe("2,500");
  expect(src.slice(sourcePlace.start, sourcePlace.end)).toBe("2,500");
  expect(severity).toBe("critical");
});

const text = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        ..."%s|%2$d|{n}|{n, plural, other {#}}|{|}|<b>|</b>|1,500|3 PM|kg|not|nicht|die Datei|Note:|\n|.|:name|[a](b)|😀|本|İ".split(
          "|",
        ),
      ),
      fc.string({ maxLength: 3 }),
    ),
    { maxLength: 12 },
  )
  .map((parts) => parts.join(" "));
const language = fc.constantFrom("de", "ja", "ar", "sr", "tlh");

test("any warning has a severity, and places that lie within their texts", () => {
  fc.assert(
    fc.property(language, text, text, (target, src, mt) => {
      for (const { severity, place, sourcePlace } of warningsOn(target, src, mt)) {
        expect(SEVERITIES).toContain(severity);
        for (const [{ start, end } = { start: 0, end: 0 }, own] of [
          [place, mt],
          [sourcePlace, src],
        ])
          expect(0 <= start && start <= end && end <= own.length).toBe(true);
      }
    }),
    { numRuns: 500 },
  );
});

test("a text has the code of itself", () => {
  fc.assert(
    fc.property(language, text, (target, src) => {
      expect(kindsOn(target, src, src)).not.toMatch(/placeholder|tags|link|layout|identifier/);
    }),
    { numRuns: 500 },
  );
});
