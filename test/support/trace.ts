// Instruments a module to compute a running hash of every value that can affect its timing: each
// condition, address, bulk length, indirect call target and division operand.
import loadWabt from 'wabt';

const wabt = await loadWabt();

const RUNTIME = `
  (global $trace (mut i64) (i64.const 0))
  (global $steps (mut i64) (i64.const 0))
  (export "trace" (global $trace))
  (export "steps" (global $steps))
  ${['i32', 'i64', 'f32', 'f64'].map((type) => `(global $saved_${type} (mut ${type}) (${type}.const 0))`).join('\n')}
  (global $saved_v128 (mut v128) (v128.const i64x2 0 0))
  (func $record_i64 (param $x i64) (result i64)
    (global.set $trace (i64.mul (i64.rotl (i64.xor (global.get $trace) (local.get $x)) (i64.const 29))
      (i64.const 0x9E3779B97F4A7C15)))
    (global.set $steps (i64.add (global.get $steps) (i64.const 1)))
    (local.get $x))
  (func $record_i32 (param $x i32) (result i32)
    (i32.wrap_i64 (call $record_i64 (i64.extend_i32_u (local.get $x)))))
  (func $record_condition (param $x i32) (result i32)
    (call $record_i32 (i32.ne (local.get $x) (i32.const 0))))
  (func $record_three (param i32 i32 i32) (result i32 i32 i32)
    (call $record_i32 (local.get 0)) (call $record_i32 (local.get 1)) (call $record_i32 (local.get 2)))`;

/** Returns code that records the operand of `type` below the top stack value, of type `top`. */
const recordSecondOperand = (top, type) =>
  `global.set $saved_${top} call $record_${type} global.get $saved_${top}`;

/** Returns the instrumentation to insert before `instruction`. */
function getProbe(instruction) {
  const [type, name = ''] = instruction.split('.');
  // An engine may compile `select` to a branch.
  if (['if', 'br_if', 'select'].includes(instruction)) return 'call $record_condition';
  if (['br_table', 'call_indirect'].includes(instruction)) return 'call $record_i32';
  if (['memory.copy', 'memory.fill'].includes(instruction)) return 'call $record_three';
  if (/^store|^load\d+_lane/.test(name)) return recordSecondOperand(type, 'i32');
  if (name.startsWith('load')) return 'call $record_i32';
  if (/^(div|rem)_/.test(name)) return `call $record_${type} ${recordSecondOperand(type, type)}`;
  return '';
}

function instrumentModule(bytes) {
  // wabt reads the whole underlying ArrayBuffer, and a small Buffer is a view into Node's pool.
  const module = wabt.readWasm(new Uint8Array(bytes), { readDebugNames: true });
  module.generateNames();
  module.applyNames();
  const lines = module
    .toText({ foldExprs: false, inlineExport: false })
    .trimEnd()
    .slice(0, -1)
    .split('\n');
  const [, declassify] = lines.join('\n').match(/\(export "declassify" \(func (\S+?)\)\)/);
  const body = lines.slice(1).map((line) => {
    const [instruction, operand] = line.trim().replace(/\)+$/, '').split(' ');
    if (instruction === 'call' && operand === declassify)
      return line.replace(declassify, '$recordDeclassifiedBytes');
    return `${getProbe(instruction)} ${line}`;
  });
  const text = `(module (import "test" "recordDeclassifiedBytes" (func $recordDeclassifiedBytes (param i32 i32)))\n${body.join('\n')}${RUNTIME})`;
  return wabt.parseWat('traced.wat', text).toBinary({}).buffer;
}

/**
 * Returns `traceCall(call, replayed?)`, which runs `call(exports, allocateBuffer)` on a new
 * instance and also returns `declassified`, the values that the module declassified. `replayed` is
 * `declassified` from another run. It overwrites this run's declassified values, so that the two
 * runs differ only in their secrets.
 */
export function createTracer(bytes) {
  const module = new WebAssembly.Module(instrumentModule(bytes));
  return (call, replayed) => {
    const declassified = [];
    const recordDeclassifiedBytes = (pointer, length) => {
      const view = new Uint8Array(exports.memory.buffer, pointer, length);
      const replayedValue = replayed?.[declassified.length];
      if (replayedValue?.length === length) view.set(replayedValue);
      declassified.push(view.slice());
    };
    const { exports } = new WebAssembly.Instance(module, { test: { recordDeclassifiedBytes } });
    exports.memory.grow(300);
    let top = exports.heap_base();
    /** Returns the address of a new buffer. `content` is the initial bytes or a byte length. */
    const allocateBuffer = (content) => {
      const pointer = (top + 63) & ~63;
      top = pointer + (content.length ?? content);
      if (content.length) new Uint8Array(exports.memory.buffer).set(content, pointer);
      return pointer;
    };
    const result = call(exports, allocateBuffer);
    return { result, trace: exports.trace.value, stepCount: exports.steps.value, declassified };
  };
}
