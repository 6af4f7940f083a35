:- module(hypolog_library_coverage,
          [ covered/4,                  % +Module, +Program, +Examples, -Covered
            coverage/4,                 % +Module, +Program, -Counts, +Options
            show_proof/1                % +Module:Goal
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(error), [existence_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library_task).
:- use_module(proof).
:- use_module(toplevel_link).
:- autoload(repair_text, [goal_listing/3]).
:- autoload(proof_tree, [proof_tree/2]).

/** <module> Which examples a program proves
*/

%!  covered(+Module, +Program, +Examples, -Covered) is det.
%
%   Covered are the Examples that Program proves with the background in Module.
%   Program is a clause, a list of clauses or the name of a hypothesis.

covered(Module, Program, Examples, Covered) :-
    must_be(nonvar, Program),
    must_be(list(callable), Examples),
    (   is_list(Program)
    ->  proved(Module, Program, Examples, Covered)
    ;   compound(Program)
    ->  proved(Module, [Program], Examples, Covered)
    ;   parent_knows(hypothesis(Program))
    ->  must_be(ground, Examples),
        atom_string(Program, Name),
        parent_call(truths(Name, Examples), Truths),
        pairs_keys_values(Pairs, Truths, Examples),
        findall(Example, member(true-Example, Pairs), Covered)
    ;   current_predicate(Module:hypothesis/2),
        Module:hypothesis(Program, Definition)
    ->  covered(Module, Definition, Examples, Covered)
    ;   existence_error(hypothesis, Program)
    ).

proved(Module, Clauses, Examples, Covered) :-
    in_temporary_module(Trial,
                        hypolog_library_coverage:hold_program(Module, Trial, Clauses, Examples),
                        include(hypolog_library_coverage:is_proved(Trial, budget(_)), Examples, Covered)).

:- public hold_program/4, is_proved/3.

%   What the background says of a target is hidden.
hold_program(Module, Trial, Clauses, Examples) :-
    set_module(Trial:base(Module)),
    findall(Name/Arity, ( member(Example, Examples), functor(Example, Name, Arity) ), Repeated),
    sort(Repeated, Targets),
    dynamic(Trial:Targets),
    forall(member(Clause, Clauses), hold_clause(Trial, Clause)).

hold_clause(Trial, Clause) :-
    (   subsumes_term(<->(_, _), Clause)
    ->  throw(error(hypolog(not_a_clause), hypolog))
    ;   subsumes_term((:- _), Clause)
    ->  arg(1, Clause, Directive),
        call(Trial:Directive)
    ;   expand_term(Clause, Expanded),
        forall(( is_list(Expanded) -> member(Plain, Expanded), Plain \= (:- _) ; Plain = Expanded ),
               assertz(Trial:Plain))
    ).

%   After one proof that does not end, the others get the small budget that tells a loop quickly.
is_proved(Trial, Budget, Example) :-
    ( arg(1, Budget, Reduced), nonvar(Reduced) -> Inferences = Reduced ; proof_budget(Inferences) ),
    bounded_proof(\+ \+ Trial:Example, Inferences, Outcome),
    (   memberchk(Outcome, [true, false])
    ->  Outcome == true
    ;   (   arg(1, Budget, Unset),
            var(Unset)
        ->  print_message(warning, hypolog(unproved(Example, Outcome))),
            nb_setarg(1, Budget, Inferences)
        ;   true
        ),
        budget_after(Outcome, Less),
        nb_setarg(1, Budget, Less),
        fail
    ).

%!  coverage(+Module, +Program, -Counts, +Options) is det.
%
%   See coverage/3 in library(hypolog).

coverage(Module, Program, [tp(TP), fn(FN), tn(TN), fp(FP)], Options) :-
    task_examples(Module, Options, Positives, Negatives),
    ( Positives-Negatives == []-[] -> task_targets([], [], _) ; true ),
    count(Module, Program, Positives, TP, FN),
    count(Module, Program, Negatives, FP, TN).

count(Module, Program, Examples, Proved, Unproved) :-
    covered(Module, Program, Examples, Covered),
    length(Examples, All),
    length(Covered, Proved),
    Unproved is All - Proved.

%!  show_proof(+Goal) is nondet.

show_proof(Module:Goal) :-
    proof_tree(Module:Goal, Tree),
    show_premise(Module, 0, Tree).

show_premise(Module, Depth, Premise) :-
    (   premise_goal(Premise, Goal)
    ->  goal_listing(Module, Goal, Text),
        Indent is 2 * min(Depth, 40),
        format('~*c~s~n', [Indent, 0' , Text])
    ;   true
    ),
    (   Premise = node(_, _, Premises)
    ->  Below is Depth + 1,
        maplist(show_premise(Module, Below), Premises)
    ;   true
    ).

premise_goal(node(Goal, _, _), Goal).
premise_goal(builtin(Goal), Goal).
premise_goal(failed(_:Goal), \+ Goal).
premise_goal(passed(_, _:Guard), \+ Guard).

:- multifile prolog:message//1, prolog:error_message//1.

prolog:message(hypolog(unproved(Example, Outcome))) -->
    (   { Outcome = error(Ball) }
    ->  [ 'The proof of ~p throws an error, and counts as none: '-[Example] ],
        prolog:translate_message(Ball)
    ;   [ 'The proof of ~p does not end, and counts as none.'-[Example] ]
    ).

prolog:error_message(hypolog(not_a_clause)) -->
    [ 'Prolog cannot run this definition. Give the name of its hypothesis, or use classify/2.' ].
