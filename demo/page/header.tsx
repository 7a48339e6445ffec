import { useEffect, useState } from 'preact/hooks';
import { SECTIONS } from './sections.tsx';
import { Icon } from './ui/icon.tsx';

const FIRST_SECTION = 'choose';

/**
 * Returns the section at 45% of the viewport's height. The introduction counts as `FIRST_SECTION`.
 */
function useCurrentSection(): string {
  const [current, setCurrent] = useState(FIRST_SECTION);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) =>
        entries.forEach(
          (entry) => entry.isIntersecting && setCurrent(entry.target.id || FIRST_SECTION),
        ),
      { rootMargin: '-45% 0px -55%' },
    );
    document.querySelectorAll('main > *').forEach((child) => observer.observe(child));
    return () => observer.disconnect();
  }, []);
  return current;
}

export function Header({ isDark, onToggle }: { isDark: boolean; onToggle: () => void }) {
  const current = useCurrentSection();
  return (
    <header>
      <div class="bar">
        <span class="wordmark">headsign</span>
        <nav aria-label="Parts of this page">
          {Object.entries(SECTIONS).map(([id, [title]]) => (
            <a
              href={`#${id}`}
              aria-label={title}
              aria-current={id === current ? 'location' : undefined}
            >
              <span class="long">{title}</span>
              <span class="short" aria-hidden="true">
                {id}
              </span>
            </a>
          ))}
        </nav>
        <button aria-label="Dark theme" aria-pressed={isDark} onClick={onToggle}>
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}
