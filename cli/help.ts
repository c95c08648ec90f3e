export const HELP = `Borescope replays what V8 does with its bytecode.

Usage:
  borescope [serve] [FILE]    open the page, served on this machine only
      --port N                  listen on this port; 0 takes any free one
      --no-open                 print the address, and start no browser
  borescope list FILE         the functions, with their indexes and lines
  borescope optimize FILE     the register optimizer's output
      --mode v8|best            as V8 emits it (the default), or with fewer transfers
  borescope liveness FILE     the live registers at each instruction
  borescope graph FILE        TurboFan's first graph
      --osr OFFSET              enter at the loop whose JumpLoop has this offset
      --new-target REGISTER     the register that holds new.target
      --extended-contexts       a sloppy eval has added variables to the contexts
      --format turbolizer|dot|svg
  borescope loops FILE        induction variables and trip counts
      --arg a0=10               a parameter's value, a number or a Boolean; repeatable
  borescope diff FILE FILE    each function: identical, equivalent or different
  borescope link FILE         a permalink to one function
      --base URL                the page that opens it; by default the local one

FILE is a bytecode listing, a JavaScript file (.js, .cjs, .mjs), or - for standard input.
JavaScript is compiled and never run.

Options of every command:
  --function NAME|#INDEX|:LINE   only these functions
  --format text|json             json prints one line for each function
  --v8 VERSION                   read the listing as this V8's, such as 13.6
  --node PATH                    compile JavaScript with this Node
  --kind script|commonjs|module  take FILE as JavaScript of this kind
  --help, --version

Examples:
  borescope app.js
  borescope graph app.js --function sum --format svg > sum.svg
  borescope loops app.js --function :12 --arg a0=100
  node --print-bytecode app.js | borescope liveness - --function sum
  borescope diff before.txt after.txt

The exit status is 1 if a function fails or differs, and 2 for a usage error.`;
