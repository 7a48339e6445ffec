// Defines the page's five sections, with the title and description of each.
import type { ComponentChildren } from 'preact';

export const SECTIONS = {
  choose: ['Choose', 'Start from the short list. The others are on the chart below it.'],
  sign: ['Sign', 'A message, or a file of any size. The results work with the command line.'],
  verify: ['Verify', 'Add the file, its signature and the public key, in any order.'],
  inside: [
    'Look inside',
    'A MiRitH signature is a proof by “MPC in the head”. Here is a real one.',
  ],
  check: [
    'Check this browser',
    'Compare this engine’s output with the native build’s known answers.',
  ],
} as const;

export type SectionId = keyof typeof SECTIONS;

export function Section({ id, children }: { id: SectionId; children: ComponentChildren }) {
  const [title, description] = SECTIONS[id];
  return (
    <section id={id} aria-labelledby={`${id}-title`} tabIndex={-1}>
      <div class="section-head">
        <span class="section-number" aria-hidden="true">
          {Object.keys(SECTIONS).indexOf(id) + 1}
        </span>
        <h2 id={`${id}-title`}>{title}</h2>
        <p>{description}</p>
      </div>
      {children}
    </section>
  );
}

export function scrollToSection(id: SectionId): void {
  const section = document.getElementById(id)!;
  section.focus({ preventScroll: true });
  // With smooth scrolling, the section would still be outside the viewport in `scrollToUpdate`.
  section.scrollIntoView({ behavior: 'instant' });
}
