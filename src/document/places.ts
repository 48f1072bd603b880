// Where content is processed.
import type { HandlingTerms } from './schema/section-parts.ts';

/** Agent SoW §5.11 has no vocabulary of places, so they are compared as tokens: "de" is not within "eu". */
export function placesOutside(allowed: string[], places: string[]): string[] {
  const tokens = new Set(allowed.map((place) => place.toLowerCase()));
  return [...new Set(places)].filter((place) => !tokens.has(place.toLowerCase()));
}

/** The places of its processors that its own list of places, if it has one, leaves out. */
export function processorPlacesOutside({ processed_in, processors = [] }: HandlingTerms): string[] {
  return processed_in
    ? placesOutside(
        processed_in,
        processors.flatMap((one) => one.processed_in ?? []),
      )
    : [];
}
