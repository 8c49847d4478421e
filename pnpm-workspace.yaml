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
