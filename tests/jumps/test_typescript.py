"""Jumps in TypeScript and JavaScript."""


def test_imports_and_exports(check_jumps):
    check_jumps(
        {
            "lib/http.ts": "export function «plain»fetch() {}\nexport function «dollar»$fetch() {}\n"
            "export default class «client»Client {}\n",
            "lib/index.ts": "export * from './http';\nexport { default as Api } from './http';\n",
            "old.js": "function «parse»parse() {}\nmodule.exports = { parse };\n",
            "main.ts": """
import { Api, fetch as get } from './lib';
import * as lib from './lib';
import { useState } from 'react';
const { parse } = require('./old');
new ‹client›Api(); ‹plain›get(); lib.‹dollar›$fetch(); ‹external›fetch(); ‹external›useState();
""",
        }
    )


def test_members_follow_the_receivers_type(check_jumps):
    source = """
interface Job { «type»type: string; «run»run(): Promise<Job> }
class Queue<T> {
  constructor(private «items»items: T[]) {}
  first() { return this.‹items›items[0]; }
  type = 1;
}
async function work(queue: Queue<Job>, jobs: Map<string, Job | undefined>) {
  const { «local»type } = await queue.first().‹run›run();
  jobs.get(‹local›type)?.‹type›type;
  [queue.first()].map((job) => job.‹type›type);
  const made: Partial<Job> = { ‹type›type: 'a' };
  queue.first().run().‹external›catch(() => {});
}
"""
    check_jumps({"a.ts": source})
