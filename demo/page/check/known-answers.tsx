import type { AlgorithmId, Build } from 'headsign';
import { useState } from 'preact/hooks';
import knownAnswers from '../../known-answers.json' with { type: 'json' };
import { withJobWorker } from '../jobs/client.ts';
import { BUILDS, isBuildSupported } from '../browser-support.ts';
import { getErrorMessage } from '../ui/errors.ts';
import { formatCount } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { LiveRegion } from '../ui/live-region.tsx';
import { Notice } from '../ui/notice.tsx';
import { TaskStatus, useTask } from '../ui/task.tsx';

type Outcome = { result: 'Matches' | 'Differs' } | { result: 'Did not run'; reason: string };

const EXPECTED_DIGESTS = Object.entries(knownAnswers.sha256) as [AlgorithmId, string][];
const RUNNABLE_BUILDS = BUILDS.map(([build]) => build).filter(isBuildSupported);
const CHECK_COUNT = EXPECTED_DIGESTS.length * RUNNABLE_BUILDS.length;
const getCellKey = (id: AlgorithmId, build: Build) => `${id} ${build}`;

function OutcomeSummary({ outcomes }: { outcomes: Outcome[] }) {
  const countOutcomes = (result: string) =>
    outcomes.filter((outcome) => outcome.result === result).length;
  if (countOutcomes('Matches') === CHECK_COUNT) {
    return (
      <Notice tone="good" title={`All ${CHECK_COUNT} known answers match.`}>
        For these sets, this browser generated the same keys and signatures as the native build.
        {!isBuildSupported('simd') && ' It does not support SIMD, so only the scalar module ran.'}
      </Notice>
    );
  }
  const reasons = new Set(
    outcomes.flatMap((outcome) => ('reason' in outcome ? outcome.reason : [])),
  );
  if (countOutcomes('Differs') === 0) {
    return (
      <Notice
        tone="info"
        title={`${countOutcomes('Did not run')} of ${CHECK_COUNT} checks could not run.`}
      >
        No known answer differs. {[...reasons].join(' ')}
      </Notice>
    );
  }
  return (
    <Notice tone="bad" title={`${countOutcomes('Matches')} of ${CHECK_COUNT} known answers match.`}>
      Do not trust what this browser signs or verifies. {[...reasons].join(' ')}
    </Notice>
  );
}

function OutcomeCell({ build, outcome }: { build: Build; outcome: Outcome | undefined }) {
  if (!isBuildSupported(build)) return <td class="outcome">Cannot run</td>;
  if (!outcome) return <td class="outcome">Not yet</td>;
  if ('reason' in outcome) return <td class="outcome">{outcome.result}</td>;
  const tone = outcome.result === 'Matches' ? 'good' : 'bad';
  return (
    <td class={`outcome ${tone}`}>
      <Icon name={tone} /> {outcome.result}
    </td>
  );
}

export function KnownAnswerCheck() {
  const [outcomes, setOutcomes] = useState<Record<string, Outcome>>({});
  const task = useTask();

  function runChecks() {
    setOutcomes({});
    task.start('Checking', (signal, reportProgress) =>
      withJobWorker(signal, async (runJob) => {
        let completedCount = 0;
        for (const [id, expected] of EXPECTED_DIGESTS) {
          for (const build of RUNNABLE_BUILDS) {
            reportProgress(`Checking ${id}`, completedCount++ / CHECK_COUNT);
            const outcome = await runJob('computeRspDigest', {
              id,
              build,
              recordCount: knownAnswers.records,
            }).then(
              (digest): Outcome => ({ result: digest === expected ? 'Matches' : 'Differs' }),
              (error: unknown): Outcome => ({
                result: 'Did not run',
                reason: getErrorMessage(error),
              }),
            );
            setOutcomes((previous) => ({ ...previous, [getCellKey(id, build)]: outcome }));
          }
        }
      }),
    );
  }

  const completedOutcomes = Object.values(outcomes);
  return (
    <div class="card">
      <div class="card-head">
        <h3>Known answers</h3>
        <button class="primary" onClick={runChecks}>
          Run the check
        </button>
      </div>
      <p class="hint">
        The native C build generated {formatCount(knownAnswers.records, 'record')} for each of these
        sets: keys and a signature from NIST’s test seeds. Both WebAssembly modules must generate
        the same bytes here.
      </p>
      <TaskStatus task={task} />
      <LiveRegion>
        {CHECK_COUNT > 0 && completedOutcomes.length === CHECK_COUNT && (
          <OutcomeSummary outcomes={completedOutcomes} />
        )}
      </LiveRegion>
      <div class="known-answers" tabIndex={0} role="group" aria-label="Results by algorithm">
        <table>
          <thead>
            <tr>
              <th>Algorithm</th>
              {BUILDS.map(([, name]) => (
                <th>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {EXPECTED_DIGESTS.map(([id]) => (
              <tr>
                <th scope="row">{id}</th>
                {BUILDS.map(([build]) => (
                  <OutcomeCell build={build} outcome={outcomes[getCellKey(id, build)]} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
