import { UsageError } from "../../errors.js";

/** For each side, whether a word is of an open class: a noun, full verb, adjective or the like. */
export type WordClasses = Readonly<Record<"source" | "target", (word: string) => boolean>>;

/** Determiners, pronouns, prepositions, conjunctions, particles and auxiliaries. */
const CLOSED: Readonly<Record<string, string>> = {
  en: `a an the this that these those each every either neither some any no all both few many much
    more most several such other another my your his her its our their mine yours hers ours theirs i
    me you he him she it we us they them myself yourself himself herself itself ourselves yourselves
    themselves who whom whose which what whatever whoever whichever someone something anyone anything
    everyone everything nobody nothing none there here when where why how about above across after
    against along among around as at before behind below beneath beside between beyond by despite down
    during except for from in inside into near of off on onto out outside over per since through
    throughout till to toward towards under unlike until up upon via with within without and or but nor
    so yet if unless because although though while whereas whether than not be am is are was were been
    being have has had having do does did can cannot could may might must shall should will would ought
    s t d ll m re ve n't`,
  de: `der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner keines
    dies diese diesen diesem dieser dieses jene jenen jenem jener jenes jede jeden jedem jeder jedes alle
    allen allem aller alles beide beiden einige einigen einiger manche mehrere mehreren viele vielen
    solche solchen solcher welche welchen welchem welcher welches mein meine meinen meinem meiner meines
    dein deine deinen deinem deiner deines sein seine seinen seinem seiner seines ihr ihre ihren ihrem
    ihrer ihres unser unsere unseren unserem unserer unseres euer eure euren eurem eurer eures ich mich
    mir du dich dir er ihn ihm sie ihnen es wir uns euch sich man wer wen wem wessen was dessen deren
    denen etwas nichts jemand niemand wo wann wie warum da hier dort dabei dafür damit daran darauf daraus
    darin darüber davon dazu ab an am ans auf aus außer außerhalb bei beim bis durch entlang für gegen
    gegenüber gemäß hinter in im ins innerhalb mit nach neben ohne seit statt trotz über um unter von vom
    vor während wegen zu zum zur zwischen und oder aber denn doch sondern sowie sowohl entweder weder
    noch als bevor dass daß falls indem nachdem ob obwohl sobald sodass weil wenn so nicht bin bist ist
    sind seid war waren gewesen sei wäre wären haben habe hast hat habt hatte hatten hätte hätten werden
    werde wirst wird werdet wurde wurden worden würde würden können kann kannst konnte konnten könnte
    könnten müssen muss muß musst musste mussten sollen soll sollte sollten dürfen darf wollen will
    wollte möchte möchten`,
  fr: `le la les l un une des du de d au aux ce cet cette ces c mon ma mes ton ta tes son sa ses notre nos
    votre vos leur leurs chaque tout toute tous toutes quelque quelques plusieurs aucun aucune certains
    certaines tel telle tels telles autre autres quel quelle quels quelles je j me m moi tu te t toi il
    elle on nous vous ils elles lui eux se s soi y en celui celle ceux celles ceci cela ça qui que qu
    quoi dont où lequel laquelle lesquels lesquelles auquel duquel chacun chacune rien ici là quand
    comment pourquoi à après avant avec chez contre dans depuis derrière dès devant entre envers hors
    jusque jusqu malgré par parmi pendant pour sans selon sous sur vers et ou mais donc or ni car si
    comme lorsque lorsqu puisque puisqu quoique parce tandis afin ne n pas plus être suis es est sommes
    êtes sont étais était étions étaient été étant fut sera seront serait seraient soit soient avoir ai
    as a avons avez ont avais avait avions avaient eu ayant aura auront aurait auraient ait aient peut
    peuvent pouvons pouvez pourrait doit doivent devons devez devrait devraient`,
  es: `el la los las lo un una unos unas al del este esta estos estas esto ese esa esos esas eso aquel
    aquella aquellos aquellas aquello mi mis tu tus su sus nuestro nuestra nuestros nuestras vuestro
    vuestra vuestros vuestras cada todo toda todos todas algún alguno alguna algunos algunas ningún
    ninguno ninguna otro otra otros otras mucho mucha muchos muchas poco pocos varios varias tal tales
    más yo me mí tú te ti él ella ello ellos ellas usted ustedes nosotros nosotras nos vosotros vosotras
    os le les se sí que qué quien quién quienes cual cuál cuales cuyo cuya cuyos cuyas algo alguien nada
    nadie aquí allí donde dónde cuando cuándo como cómo a ante bajo con contra de desde durante en entre
    hacia hasta mediante para por según sin sobre tras y e o u ni pero sino aunque porque pues si
    mientras no ser soy eres es somos sois son era eran fue fueron sido siendo será serán sería sea sean
    estar estoy está estamos están estaba estaban haber he has ha hemos habéis han hay había habían habrá
    habría haya hayan puede pueden podemos podría debe deben debemos debería`,
};

export function closedClassWords(language: string): string[] {
  if (Object.hasOwn(CLOSED, language)) return CLOSED[language].split(/\s+/);
  throw new UsageError(
    "closed-class",
    `Closed-class words are built in for ${Object.keys(CLOSED).join(", ")} only. Give a list for "${language}".`,
  );
}

/** Punctuation is closed too. Case, Moses's escapes and the apostrophe of `l'` or `'s` don't count. */
export function openClassTest(closedWords: readonly string[]): (word: string) => boolean {
  const plain = (word: string): string =>
    word
      .toLowerCase()
      .replace(/&apos;|’/g, "'")
      .replace(/&(?:quot|amp|lt|gt|#\d+);|^'|'$/g, "");
  const closed = new Set(closedWords.map(plain));
  const known = new Map<string, boolean>();
  return (word) => {
    const open = known.get(word) ?? (/[\p{L}\p{N}]/u.test(plain(word)) && !closed.has(plain(word)));
    known.set(word, open);
    return open;
  };
}
