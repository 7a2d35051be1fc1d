import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CHECKS } from "../../../shared/check/index.js";
import { deliver, setUp } from "./support.js";

/** The sources here are only the term, and so too short for their translations. */
const checks = CHECKS.filter(({ name }) => name !== "addition");

/** Each line is the source's term, `|`, and the MT with each change as `[old→new]`. */
function cases(target, terms, text) {
  const rows = text.trim().split(/\n\s*/);
  test.each(rows)("%s", async (row) => {
    const [src, marked] = row.split(" | ");
    const [mt, wanted] = ["$1", "$2"].map((side) => marked.replace(/\[([^[\]]*?)→(.*?)\]/g, side));
    expect(await deliver(terms, src, mt.replace(" ⚑", ""), { target, checks })).toBe(wanted);
  });
}

describe("French", () =>
  cases(
    "fr",
    "cup=gobelet!tasse, tap=robinet!vanne, tool=outil!machine, rack=étagère!casier, pipe=tuyau!conduite, ledger=journal général!liste, axe=hache!outil, pot=zorglube!vase, wash=laver!nettoyer, fill=remplir!charger, lid=couvercle!opercule, data=données!information, wet=humide!mouillé",
    `the cup | Prenez [la tasse→le gobelet].
    the tool | Prenez [la machine→l'outil].
    the lid | Fermez [l'opercule→le couvercle].
    the lid | C’est le bord [de l’opercule→du couvercle].
    the rack | C’est le bord [du casier→de l’étagère].
    the rack | Allez [au casier→à l'étagère].
    the tap | Allez [à la vanne→au robinet].
    tool | Type [de machine→d'outil]
    this tool | [Cette machine→Cet outil] fonctionne.
    a new tool | Ajoutez [une nouvelle machine→un nouvel outil].
    my rack | Voici mon [casier→étagère].
    the axe | Prenez [l'outil→la hache].
    all pipes | Fermez [toutes les conduites→tous les tuyaux].
    ledgers | Ouvrez les [listes→journaux généraux].
    the cups | Lavez les [tasses vertes et propres→gobelets verts et propres].
    the cup | [La tasse→Le gobelet] de la table a été [lavée→lavé].
    the cup | [La tasse→Le gobelet] n'est pas encore [prête→prêt].
    the cups | [Chacune des tasses→Chacun des gobelets] est [lavée→lavé].
    the cup | Prenez [la tasse→le gobelet] que vous avez [choisie→choisi].
    the cup | Prenez [la tasse→le gobelet] qui est [ouverte→ouvert].
    the cups | Les [tasses→gobelets] qui ont un couvercle sont [triées→triés].
    the cups | Les [tasses→gobelets] autres que les bols sont [triées→triés].
    the cups | [Seules les fines tasses grises→Seuls les fins gobelets gris] restent.
    the cup | Prenez [la tasse la plus basse→le gobelet le plus bas].
    the cup | Prenez [la tasse→le gobelet] dans [laquelle→lequel] vous buvez.
    the tap | Ouvrez [la vanne→le robinet] [à laquelle→auquel] vous pensez.
    the cup | Prenez [la tasse→le gobelet] de thé [choisie→choisi].
    the cup | Prenez [la tasse→le gobelet] de la table verte.
    the cup | Le bord [de la tasse→du gobelet] est cassé.
    the cup | [Quelle est la tasse→Quel est le gobelet] ?
    one of the cups | Prenez [l'une des tasses→l'un des gobelets].
    one or more cups | Prenez [une→un] ou plusieurs [tasses→gobelets].
    the cup | Prenez [la→le] « [tasse→gobelet] ».
    the tool | Prenez [la <b>machine</b>→l'<b>outil</b>].
    the cup | Ouvrez la page [Tasse→Gobelet] choisie.
    TAKE THE CUP | PRENEZ [LA TASSE VERTE→LE GOBELET VERT]
    Cup | [Tasse→Gobelet] : lavée ⚑
    the cup | Prenez [la tasse noire→le gobelet noir].
    the axe | Prenez [l'outil→la hache] standard.
    the data | Effacez [l'information→les données].
    wash | Veuillez [nettoyer→laver] le sol.
    wash | [Nettoyez→Lavez] le sol.
    fill | [Chargez→Remplissez] le seau.
    filled | La cuve est [chargée→remplie].
    wet | Les mains [mouillées→humides] glissent.
    the pot | Prenez le [vase→zorglube]. ⚑
    pot | Type de [vase→zorglube]
    the cup | Prenez [la tasse→le gobelet] et lavez-la. ⚑
    the cups | Prenez les tasse(s). ⚑
    the tap | Il vanne le blé. ⚑
    the cup | Prenez le gobelet.`,
  ));

describe("Spanish", () =>
  cases(
    "es",
    "cup=vaso!taza, zone=área!sector, picture=imagen!retrato, tap=grifo!llave, van=camión!furgoneta, wash=lavar!limpiar, show=mostrar!enseñar, seek=buscar!localizar, hall=sala principal!salón",
    `the cup | Tome [la taza→el vaso].
    the cup | El borde [de la taza→del vaso] está roto.
    the tap | Vaya [a la llave→al grifo].
    the zone | Limpie el [sector marcado→área marcada].
    this zone | Entre en [este sector→esta área].
    the zones | Cierre [todos los sectores→todas las áreas].
    pictures | Marcos [y retratos→e imágenes]
    the vans | [Las furgonetas nuevas→Los camiones nuevos] están [aparcadas→aparcados].
    no cup | No hay [ninguna taza→ningún vaso].
    the first cup | Tome [la primera taza→el primer vaso].
    one of the cups | Tome [una de las tazas→uno de los vasos].
    one or more cups | Tome [una o varias tazas→uno o varios vasos].
    the cup | Tome [la taza en la→el vaso en el] que bebe.
    the cup | [La taza→El vaso] contiene agua fría.
    the cup | [La taza→El vaso] debe ser [lavada y secada→lavado y secado].
    the cup | Tome [la taza→el vaso] morena. ⚑
    the cup | Ponga [la taza→el vaso] dentro de la caja.
    the tap | Ponga [la llave→el grifo] cerca.
    the vans | [Las furgonetas→Los camiones] están [listas→listos].
    the zone | El [sector→área] no se encuentra [habilitado→habilitada].
    the zone | El [sector→área] se ha cerrado.
    the zone | El [sector→área] se mantiene cerrado. ⚑
    the halls | Abra [los salones→las salas principales].
    wash | [Limpie→Lave] el suelo.
    wash | Puede [limpiarlo→lavarlo] ahora.
    seek | [Localice→Busque] el botón.
    show | Puede [enseñar→mostrar] el mapa.
    show | Enseñe el mapa. ⚑
    show | Muestre el mapa.
    the cup | Tome [la taza→el vaso] para llenarla. ⚑`,
  ));

describe("Italian", () =>
  cases(
    "it",
    "cup=bicchiere!tazza, tool=strumento!macchina, label=etichetta!cartello, tree=albero!pianta, card=scheda!biglietto, list=elenco!lista, wash=lavare!pulire, seek=cercare!trovare, paper=file!carta",
    `the cup | Prendi [la tazza→il bicchiere].
    the tool | Usa [la macchina→lo strumento].
    the tools | Usa [le macchine nuove→gli strumenti nuovi].
    a tool | Usa [una macchina→uno strumento].
    a label | Aggiungi [un cartello→un'etichetta].
    the tree | La foglia [della pianta→dell'albero] è verde.
    the trees | Sali [sulle piante→sugli alberi].
    the card | Scrivi [nel biglietto→nella scheda].
    the lists | Apri [tutte le liste→tutti gli elenchi].
    the card | [Il biglietto è stato salvato→La scheda è stata salvata].
    a card | È [stato creato un biglietto→stata creata una scheda].
    the card | [Il biglietto→La scheda] può essere [salvato→salvata] solo qui.
    the cards | Apri [i biglietti→le schede] semplici, regolari e anteriori.
    your card | Apri [il tuo biglietto→la tua scheda].
    the papers | Apri [le carte→i file].
    one of the cups | Prendi [una delle tazze→uno dei bicchieri].
    the cup | Prendi [la tazza nella→il bicchiere nel] quale bevi.
    wash | Puoi [pulire→lavare] il pavimento.
    seek | [Trova→Cerca] il pulsante.`,
  ));

describe("Portuguese", () =>
  cases(
    "pt-BR",
    "cup=copo!xícara, screen=tela!ecrã, key=botão!tecla, role=papel!função, picture=imagem!retrato, wash=lavar!limpar",
    `the cup | Pegue [a xícara→o copo].
    the screen | Toque [no ecrã→na tela].
    the screen | Volte [ao ecrã→à tela].
    the cup | A borda [da xícara→do copo] está quebrada.
    this screen | Saia [deste ecrã→desta tela].
    a cup | Beba em [uma xícara→um copo].
    a cup | Beba [numa xícara→num copo].
    the keys | Passe [pelas teclas vermelhas→pelos botões vermelhos].
    two roles | Há [duas funções→dois papéis].
    your pictures | Veja [os seus retratos→as suas imagens].
    your cup | Pegue [a sua xícara→o seu copo].
    the cup | [A xícara foi lavada→O copo foi lavado].
    a cup | Foi [criada uma xícara→criado um copo].
    wash | [Limpe→Lave] o chão.
    the cup | Pegue [a xícara→o copo] e lave-a. ⚑`,
  ));

test.each([
  ["fr", "cup=gobelet", "Wash the cup.", "Lavez la tasse.", "Lavez le gobelet."],
  ["fr", "cup=gobelet", "Wash the cup.", "Lavez la tasse à thé.", "Lavez la tasse à thé. ⚑"],
  ["es", "cup=vaso", "Wash the cup.", "Lave el cup.", "Lave el vaso."],
])("a list of two columns in %s: %s, %s, %s", async (target, terms, src, mt, wanted) =>
  expect(await deliver(terms, src, mt, { target })).toBe(wanted),
);

test("the glossary's gender settles a noun that no list has", async () => {
  const grammar = { zorglub: { gender: "f" } };
  const terms = [{ source: "pot", preferred: ["zorglub"], forbidden: ["vase"], grammar }];
  expect(await deliver(terms, "the pot", "Prenez le vase vert.", { target: "fr" })).toBe(
    "Prenez la zorglub verte.",
  );
});

test.each([
  [
    "fr",
    "tasse",
    "gobelet",
    "la de à une cette toutes les des l' et ou est que qui verte choisie laquelle , ( \" . <1/>",
  ],
  [
    "es",
    "taza",
    "vaso",
    'la de a una esta todas las del y o es que cual roja elegida en , ( " . <1/>',
  ],
  [
    "it",
    "tazza",
    "bicchiere",
    'la di della una questa tutte le e o è stata che quale rossa , ( " . <1/>',
  ],
  ["pt", "xícara", "copo", 'a de da à uma esta sua as em e ou foi que qual criada , ( " . <1/>'],
])(
  "on any %s text, a rewrite leaves no more faults than it found",
  async (target, old, fresh, pool) => {
    const { run, warn } = setUp(`cup=${fresh}!${old}`, { target });
    const words = fc.array(fc.constantFrom(...pool.split(" ")), { maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(words, words, async (before, after) => {
        const mt = [...before, old, ...after].join(" ");
        const [{ text = mt }] = await run([{ src: "the cup", mt }]);
        expect(text).not.toMatch(/undefined|_/);
        expect(warn("the cup", text).length).toBe(text === mt ? 1 : 0);
      }),
      { seed: 5, numRuns: 300 },
    );
  },
);
