import { getErrorMessage } from '../ui/errors.ts';
import { type Jobs, jobs, type Reply } from './handlers.ts';

const sendReply = (message: Reply) => postMessage(message);

onmessage = ({ data: { job, input } }: MessageEvent<{ job: keyof Jobs; input: never }>) => {
  jobs[job](input).then(
    (result) => sendReply({ result }),
    (error: unknown) => sendReply({ error: getErrorMessage(error) }),
  );
};
