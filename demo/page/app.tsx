import type { AlgorithmId } from 'headsign';
import { useLayoutEffect, useState } from 'preact/hooks';
import { SHORT_LIST } from '../../src/short-list.ts';
import { KnownAnswerCheck } from './check/known-answers.tsx';
import { RspCheck } from './check/rsp-check.tsx';
import { ChooseSection } from './choose/choose.tsx';
import type { BenchmarkData } from './choose/benchmark-data.ts';
import { Header } from './header.tsx';
import { InspectSection } from './inspect/inspect.tsx';
import type { InspectedSignature } from './inspect/inspected-signature.ts';
import { Intro } from './intro.tsx';
import { scrollToSection, Section } from './sections.tsx';
import { SignSection } from './sign/sign.tsx';
import { Link } from './ui/link.tsx';
import { useMediaQuery } from './ui/media-query.ts';
import type { VerifyState } from './verify/input-files.ts';
import { VerifySection } from './verify/verify.tsx';

export function App({ benchmark }: { benchmark: BenchmarkData }) {
  const [selectedId, setSelectedId] = useState<AlgorithmId>(SHORT_LIST[0]!.id);
  const [verifyState, setVerifyState] = useState<VerifyState>({ inputFiles: [] });
  const [inspected, setInspected] = useState<InspectedSignature>();
  const prefersDark = useMediaQuery('(prefers-color-scheme: dark)');
  const [isDark = prefersDark, setDark] = useState<boolean>();
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  }, [isDark]);

  const inspectSignature = (next: InspectedSignature) => {
    setInspected(next);
    scrollToSection('inside');
  };
  const showVerification = (next: VerifyState) => {
    setVerifyState(next);
    scrollToSection('verify');
  };
  return (
    <>
      <Header isDark={isDark} onToggle={() => setDark(!isDark)} />
      <main>
        <Intro />
        <Section id="choose">
          <ChooseSection
            benchmark={benchmark}
            selectedId={selectedId}
            isDark={isDark}
            onSelect={setSelectedId}
          />
        </Section>
        <Section id="sign">
          <SignSection
            selectedId={selectedId}
            onSelect={setSelectedId}
            onVerify={showVerification}
            onInspect={inspectSignature}
          />
        </Section>
        <Section id="verify">
          <VerifySection
            state={verifyState}
            onStateChange={setVerifyState}
            onInspect={inspectSignature}
          />
        </Section>
        <Section id="inside">
          <InspectSection
            selectedId={selectedId}
            inspected={inspected}
            onInspected={setInspected}
          />
        </Section>
        <Section id="check">
          <div class="columns check">
            <KnownAnswerCheck />
            <RspCheck />
          </div>
        </Section>
      </main>
      <footer>
        <p>
          headsign is under the Apache License 2.0. Its schemes are not standards, and it is
          unaudited.
        </p>
        <Link to="docs/choosing.html">Choosing</Link>
        <Link to="docs/api.html">API</Link>
        <Link to="reference/index.html">TypeScript reference</Link>
        <Link to="docs/cli.html">Command line</Link>
        <Link to="docs/security.html">Security</Link>
        <Link to="licenses.txt">Licences and notices</Link>
      </footer>
    </>
  );
}
