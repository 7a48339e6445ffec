import { useEffect, useState } from 'preact/hooks';

/** Returns whether `query` matches, and re-renders the component when the result changes. */
export function useMediaQuery(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const queryList = matchMedia(query);
    const updateMatches = () => setMatches(queryList.matches);
    updateMatches();
    queryList.addEventListener('change', updateMatches);
    return () => queryList.removeEventListener('change', updateMatches);
  }, [query]);
  return matches;
}
