// How much a word says about a subject. A small store cannot tell that from its own records, so these lists do.
import { searchTerms } from "@x/core";
import { isCommonTerm } from "../recall/terms.ts";

/** Pleasantries and the glue of sentences. */
const EMPTY = `able above across actually ago almost already alright anything anyway anywhere appropriate around awesome
  back bad below better between big bit bye cheers clearly come cool correct currently definitely didn directly done
  down during e easy eg either else enough especially etc even ever everything exactly excellent far feel few fine
  first g give great guess happen happy hard hello here hey hi hmm hope however idea ie include inside isn itself kind
  last later least less little look lot love many may maybe mean might mind much nice none nope normally nothing off
  often oh once otherwise over own per perfect possible pretty probably proper put quite ready real really right said
  same say see seem shall shouldn simple simply since small something soon sorry sound still straight stuff super take
  think though thought through today together try two under unless until usually via wasn welcome well whatever
  whenever whether whole within without won wonder wow wrong yeah yep yet`;

/** Words that turn up in talk about any program. */
const EVERYDAY = `access action agent allow answer api app apply approach argument ask available base behavior behaviour
  block branch break bug build call case cause change check class clean clear cli close command comment commit
  compare complete config consider contain content context copy count cover create current data date default define
  delete describe detail different directory display document edit empty enable end ensure entry error example
  exist expect explain explicit fail failure feature field find finish flag flow folder follow format found full function
  generate generic git group handle helper id implement implementation improve information initial input instance
  internal issue item keep key large leave level limit line link list live load local log logic long main manual
  match matter message method miss mode model module move multiple name next note number object old open option
  order output package page part pass path pattern place plan point pr present prevent print problem process prompt
  provide public question read reason recent reference related relevant remove replace report request require
  resolve response result return review root rule save script section send separate server service session setting share
  show side single size skip source specific stable standard start state status stay step store string structure suggest
  summary support system table target task test text time tool top track treat type unit update user valid value variable
  verify version wait word write`;

/** Each line is one idea in its usual wordings. */
const SYNONYMS = `store keep kept save persist held
  dependency dependencies dep deps package
  documentation doc docs document
  edit modify change alter patch touch
  remove delete erase
  directory folder dir
  config configuration configure
  parameter param argument arg kwarg
  error exception
  raise throw
  lint linter
  format formatter formatting
  mock stub fake
  upgrade bump
  auth authentication login
  database db
  environment env
  secret credential
  production prod
  write written wrote
  build built
  validate validation verify
  duplicate repeat
  filesystem fs
  publish release
  javascript js
  typescript ts
  indent indentation
  deploy deployment`;

/** Tools and styles of which a project normally picks one. */
const RIVALS = `npm pnpm yarn bun
  tab space
  jest vitest mocha jasmine
  pytest unittest
  pip poetry uv pipenv conda
  maven gradle
  postgres postgresql mysql sqlite mongodb
  rebase squash
  camelcase snakecase kebab pascalcase
  eslint biome oxlint
  mypy pyright
  webpack vite esbuild rollup
  playwright cypress selenium
  docker podman`;

const AMBIENT =
  /^(?:test|commit|chang|check|write|edit|branch|main|user|name|build|messag|creat|call|store|updat|read|path)$/;
const EVERYDAY_WEIGHT = 0.4;

interface Vocabulary {
  weights: Map<string, number>;
  synonyms: Map<string, string[]>;
  rivals: Map<string, string[]>;
}

function families(lines: string): Map<string, string[]> {
  const groups = lines.split("\n").map((line) => [...new Set(searchTerms(line))]);
  return new Map(groups.flatMap((group) => group.map((term) => [term, group] as const)));
}

let loaded: Vocabulary | undefined;

function vocabulary(): Vocabulary {
  loaded ??= {
    weights: new Map([
      ...searchTerms(EVERYDAY).map((term) => [term, EVERYDAY_WEIGHT] as const),
      ...searchTerms(EMPTY).map((term) => [term, 0] as const),
    ]),
    synonyms: families(SYNONYMS),
    rivals: families(RIVALS),
  };
  return loaded;
}

/** From 0 for a word that says nothing to 1 for one that names a subject. */
export function weightOf(term: string): number {
  if (isCommonTerm(term) || /^(?:\d{1,2}|[a-z])$/.test(term)) return 0;
  return vocabulary().weights.get(term) ?? 1;
}

/** Whether an idea is one that rules and requests on quite different subjects have in common. */
export function isAmbient(idea: string): boolean {
  return AMBIENT.test(idea);
}

/** The terms that mean the same, the term itself among them. The first stands for all. */
export function synonymsOf(term: string): readonly string[] {
  return vocabulary().synonyms.get(term) ?? [term];
}

/** The term that stands for a term and its synonyms. */
export function ideaOf(term: string): string {
  return synonymsOf(term)[0] ?? term;
}

/** The choices of which the term is one, or none. */
export function rivalsOf(term: string): readonly string[] {
  return vocabulary().rivals.get(term) ?? [];
}
