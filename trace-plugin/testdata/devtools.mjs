// Loads a trace with the engine of Chrome's DevTools, and prints how many spans it
// found on each thread. Arguments: the folder of the npm package, and the trace.
import fs from 'node:fs';
import {pathToFileURL} from 'node:url';

const [engine, file] = process.argv.slice(2);
await import(pathToFileURL(`${engine}/analyze-trace.mjs`)); // for its polyfills
const {TraceModel, Handlers} = await import(pathToFileURL(`${engine}/models/trace/trace.js`));

const model = TraceModel.Model.createWithAllHandlers();
await model.parse(JSON.parse(fs.readFileSync(file, 'utf8')).traceEvents);
const spans = {};
for (const thread of Handlers.Threads.threadsInTrace(model.parsedTrace().data)) {
  spans[thread.name] = [...thread.entryToNode.keys()].filter(event => event.ph === 'X' && event.tid === thread.tid).length;
}
console.log(JSON.stringify(spans));
