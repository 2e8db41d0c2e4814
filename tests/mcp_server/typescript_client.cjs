// Lists the tools, makes each call in argv[3], and prints what came back. argv[2] is the server's program.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

async function main(command, calls) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args: ["mcp"], env: process.env }));
  const { tools } = await client.listTools();
  const results = [];
  for (const [name, args] of JSON.parse(calls)) {
    results.push(await client.callTool({ name, arguments: args }));
  }
  console.log(JSON.stringify({ tools, results }));
  await client.close();
}

main(...process.argv.slice(2));
