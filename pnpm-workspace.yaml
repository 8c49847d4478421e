packages:
  - .
  - apps/*
  - packages/*
  - bench
  - examples
  - test-fixtures

# No dependency needs its install script: binaries arrive as platform packages.
ignoreDepScripts: true
confirmModulesPurge: false
updateNotifier: false
autoInstallPeers: false

# The root package's optional peers, where its built adapters find them. As its own devDependencies, npm would fetch them
# a second time for an install from git.
publicHoistPattern: ["ai", "langchain", "@openai/agents", "@anthropic-ai/sdk"]

# The Claude Agent SDK's own copy of Claude Code. The tests give it the pinned one.
ignoredOptionalDependencies: ["@anthropic-ai/claude-agent-sdk-*"]
