(class name: [(constant) @name (scope_resolution scope: (_) @owner name: (_) @name)] superclass: (superclass (_) @base)? body: (_)? @body) @define.class
((module name: [(constant) @name (scope_resolution scope: (_) @owner name: (_) @name)] body: (_)? @body) @define.class (#set! kind "module"))
([(class body: (body_statement (call !receiver method: (_) @_mixin arguments: (_) @bases)))
  (module body: (body_statement (call !receiver method: (_) @_mixin arguments: (_) @bases)))] @define.class
  (#any-of? @_mixin "include" "prepend" "extend"))

; To name a method is to call it.
([(method name: [(identifier) (constant) (operator)] @name) (singleton_method name: (_) @name)] @define.function (#set! getter))
((method name: (setter (identifier) @name)) @define.function (#set! setter) (#set! declaration))
[(method body: (body_statement (_) @result .)) (singleton_method body: (body_statement (_) @result .))] @define.function
((call !receiver method: (_) @_macro arguments: (argument_list (simple_symbol) @name @define.field))
  (#any-of? @_macro "attr" "attr_reader" "attr_writer" "attr_accessor") (#set! spelling ":(.*)"))
((call !receiver method: (_) @_macro arguments: (argument_list . (simple_symbol) @name @define.field))
  (#any-of? @_macro "alias_method" "define_method") (#set! spelling ":(.*)") (#set! kind "method"))
((alias name: (_) @name) @define.field (#set! spelling ":?(.*)") (#set! kind "method"))

[(method_parameters (identifier) @name @define.parameter) (block_parameters (identifier) @name @define.parameter)
 (lambda_parameters (identifier) @name @define.parameter) (destructured_parameter (identifier) @name @define.parameter)]
[(optional_parameter name: (_) @name value: (_) @value) (keyword_parameter name: (_) @name value: (_)? @value) (splat_parameter name: (_) @name)
 (hash_splat_parameter name: (_) @name) (block_parameter name: (_) @name)] @define.parameter

([(assignment left: [(instance_variable) (class_variable)] @name @owner right: (_) @value)
  (operator_assignment left: [(instance_variable) (class_variable)] @name @owner right: (_) @value)
  (left_assignment_list (instance_variable) @name @owner)] @define.field
  (#set! instance) (#set! assigned))
((assignment left: (constant) @name right: (call receiver: (_) @_maker)) @define.class (#any-of? @_maker "Struct" "Data" "Class"))
((call receiver: (_) @_maker arguments: (argument_list (simple_symbol) @name @define.field)) (#any-of? @_maker "Struct" "Data") (#set! spelling ":(.*)"))
((call receiver: (_) @_maker block: (_) @scope.shared) (#any-of? @_maker "Struct" "Data" "Class"))
(assignment left: (constant) @name right: (_) @value) @define.constant
((assignment left: (global_variable) @name right: (_) @value) @define.variable (#set! hoist "file"))
([(assignment left: (identifier) @name right: (_) @value) (operator_assignment left: (identifier) @name right: (_) @value)
  (left_assignment_list (identifier) @name) (exception_variable (identifier) @name)] @define.variable
  (#set! captures))
(for pattern: (identifier) @name @define.variable)
([(block) (do_block) (lambda)] @scope.function (#set! lambda))
