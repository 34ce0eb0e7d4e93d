import { requireScope } from "../../model/access/caller.ts";
import { passagesOf } from "../../model/knowledge/passages.ts";
import { glossaryOf } from "../../model/search/glossary.ts";
import { keywordsOf, looseTerms } from "../../model/search/keywords.ts";
import { anyMatch, phraseOf } from "../../model/search/phrase.ts";
import { parseQuery } from "../../model/search/query.ts";
import { cleanText } from "../../model/text.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { bestPassages, coveredByArticles } from "../../store/knowledge/passages.ts";
import { slots } from "../../store/search/ticket-index.ts";

export interface FoundPassage {
  uri: string;
  title: string;
  text: string;
}

const maxKeywords = 48;
/** A document that scores under this share of the best one's score has only a stray word in common. */
const weakest = 0.15;

/** An FTS5 query for any keyword of some prose; the more and the rarer a passage has, the higher it ranks. */
export function looseMatch(desk: Desk, prose: string): string | undefined {
  const { own, added } = looseTerms(prose, glossaryOf(desk.settings), maxKeywords);
  if (own.length === 0) return undefined;
  // BM25 counts a phrase each time that it is named, so a passage in the asker's own words beats its translation.
  const inPassage = `{headings body}: ${anyMatch(own)}`;
  return `${inPassage} OR ${inPassage} OR ${anyMatch([...own, ...added])}`;
}

/** An FTS5 query for all the terms of a query in one passage. */
export function exactMatch(desk: Desk, query: string): string | undefined {
  const { wanted, excluded } = parseQuery(query, glossaryOf(desk.settings));
  if (wanted.length === 0) return undefined;
  return `(${wanted.map(anyMatch).join(" AND ")})${excluded.length > 0 ? ` NOT ${anyMatch(excluded)}` : ""}`;
}

/** The best passage of each of the best documents, among those whose URIs start with the prefix. */
export async function findPassages(
  desk: Desk,
  match: string | undefined,
  { prefix = "", limit }: { prefix?: string; limit: number },
): Promise<FoundPassage[]> {
  requireScope(desk.caller, "read");
  if (match === undefined) return [];
  const [rows] = await desk.read(bestPassages(match, prefix, limit));
  return rows
    .filter(({ score }) => score >= (rows[0]?.score ?? 0) * weakest)
    .map(({ row, uri, title, content }) => {
      const { headings = [], text = "" } = passagesOf({ title, content })[row % slots] ?? {};
      const trail = headings.join(" > ");
      return { uri, title, text: cleanText(trail ? `${trail}\n${text}` : text) };
    });
}

let segmenter: Intl.Segmenter | undefined;

/** An FTS5 query for a passage that has a term's words in any order, or a heading that has one of its meanings. */
function coverageMatch(desk: Desk, term: string): string {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  const words = Array.from(segmenter.segment(term), ({ segment }) => segment).filter(
    (word) => keywordsOf(word).length > 0,
  );
  const wordings = [term, words.join(" ")].flatMap((text) => exactMatch(desk, text.replace(/["-]/g, " ")) ?? []);
  // Translating there and back gives the synonyms in the term's own language.
  const glossary = glossaryOf(desk.settings);
  const { added } = looseTerms(term, glossary, maxKeywords);
  const meanings = [...added, ...added.flatMap(glossary).map(phraseOf)];
  if (meanings.length > 0) wordings.push(`{title headings}: ${anyMatch(meanings)}`);
  return wordings.map((match) => `(${match})`).join(" OR ") || '""';
}

/** Those of the terms that no `docs://` article covers, in either language. Team notes do not count. */
export async function termsWithoutArticle(desk: Desk, terms: readonly string[]): Promise<string[]> {
  requireScope(desk.caller, "read");
  const matches = terms.map((term) => coverageMatch(desk, term));
  const [rows] = await desk.read(coveredByArticles(matches));
  return terms.filter((_, n) => !rows[n]?.covered);
}
