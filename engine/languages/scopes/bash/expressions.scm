(command name: (command_name (word) @callee)) @call
((command argument: (word) @name @reference) (#set! guess))
