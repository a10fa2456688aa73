name: released-program
description: A program written against the first release
runtime: nodejs
main: index.ts
