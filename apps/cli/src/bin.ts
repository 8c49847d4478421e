#!/usr/bin/env node
import { commands } from "./commands/index.ts";
import { main } from "./framework/main.ts";

process.exitCode = await main(commands, process.argv.slice(2));
