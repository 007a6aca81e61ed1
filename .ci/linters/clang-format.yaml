BasedOnStyle: LLVM
AllowShortFunctionsOnASingleLine: None
ColumnLimit: 100
IndentWidth: 4
