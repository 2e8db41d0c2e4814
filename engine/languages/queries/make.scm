; Special targets such as .PHONY, and patterns, are no names.
(rule (targets (word) @name (#not-match? @name "^[.]|%")) (recipe)? @body) @function
[(variable_assignment name: (_) @name) (shell_assignment name: (_) @name)] @variable
(define_directive name: (_) @name) @macro

(include_directive filenames: (list (word) @source)) @import
