# The analyzer's insecureAPI checks ask for Annex K's functions, which Linux and macOS lack.
Checks: bugprone-*, clang-analyzer-*, -clang-analyzer-security.insecureAPI.*, -bugprone-easily-swappable-parameters
HeaderFilterRegex: protocol\.h
WarningsAsErrors: "*"
