:- module(hypolog_effects,
          [ reached_goal/2,             % +Module:Goal, -Reached
            goal_effect/3,              % +Module:Goal, ?Effect, -Indicator
            called/2,                   % +Module:Body, -Called
            is_pure/1,                  % +Module:Goal
            calls_goals/1,              % +Module:Body
            calls_data/1                % +Module:Body
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(proof_tree).

/** <module> What a goal may do besides answering

Read from the text of the program. A built-in that is not listed here is taken to
have any effect.
*/

%!  reached_goal(+Goal, -Reached) is nondet.
%
%   Reached is Module:Head for each predicate that Goal may call, once. Where the
%   goal to be called is known only at run time, so is each predicate that has the
%   name of a term in the clauses.

reached_goal(Goal, Reached) :-
    trie_new(Seen),
    forall(called(Goal, Called), visit(Called, Seen)),
    (   trie_lookup(Seen, unknown, _)
    ->  visit_named(Goal, Seen)
    ;   true
    ),
    findall(Module:Head, trie_gen(Seen, Module:Head), Goals),
    msort(Goals, Sorted),
    member(Reached, Sorted).

visit(unknown, Seen) :-
    trie_update(Seen, unknown, true).
visit(Caller:Goal, Seen) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    ( predicate_property(Caller:Head, implementation_module(Module)) -> true ; Module = Caller ),
    (   trie_lookup(Seen, Module:Head, _)
    ->  true
    ;   trie_insert(Seen, Module:Head, true),
        forall(( program_goal(Module:Head, _),
                 \+ predicate_property(Module:Head, number_of_rules(0)),
                 clause(Module:Head, Body),
                 called(Module:Body, Called)
               ),
               visit(Called, Seen))
    ).

visit_named(Goal, Seen) :-
    trie_property(Seen, value_count(Before)),
    findall(Module:Head, ( trie_gen(Seen, Module:Head), program_goal(Module:Head, _) ), Own),
    forall(( ( Goal = Module:Text ; member(Module:Head, Own), clause(Module:Head, Body), Text = Head-Body ),
             sub_term(Term, Text),
             callable(Term),
             functor(Term, Name, Least, _),
             ( current_predicate(Name, Module:Named) ; current_predicate(Name, system:Named) ),
             functor(Named, _, Arity),
             Arity >= Least
           ),
           visit(Module:Named, Seen)),
    (   trie_property(Seen, value_count(Before))
    ->  true
    ;   visit_named(Goal, Seen)
    ).

%!  called(+Body, -Called) is nondet.
%
%   Called is a Module:Goal that stands in Body, also as the argument of a built-in,
%   or `unknown` for one that is known only at run time.

called(Qualified, Called) :-
    strip_module(Qualified, Module, Goal),
    (   ( var(Goal) ; Goal = _:_ )
    ->  Called = unknown
    ;   callable(Goal),
        (   Called = Module:Goal
        ;   predicate_property(Module:Goal, meta_predicate(Modes)),
            arg(Position, Modes, Mode),
            arg(Position, Goal, Argument),
            goal_argument(Mode, Argument, Inner),
            called(Module:Inner, Called)
        ;   Goal =.. [>>, _, Body|_],
            called(Module:Body, Called)
        )
    ).

goal_argument(Mode, Argument, Goal) :-
    (   var(Argument)
    ->  ( integer(Mode) -> true ; memberchk(Mode, [^, //]) )
    ;   Mode == ^
    ->  ( Argument = _^Inner -> goal_argument(^, Inner, Goal) ; Goal = Argument )
    ;   Mode == //
    ->  catch(dcg_translate_rule((phrase --> Argument), (_ :- Goal)), error(_, _), fail)
    ;   integer(Mode),
        (   Argument = Module:Inner
        ->  Goal = Module:Extended,
            goal_argument(Mode, Inner, Extended)
        ;   callable(Argument),
            Argument =.. Start,
            length(More, Mode),
            append(Start, More, Whole),
            Goal =.. Whole
        )
    ).

%!  calls_goals(+Body) is semidet.
%!  calls_data(+Body) is semidet.
%
%   Body itself has a built-in that takes a goal, as findall/3 does, or has a variable
%   in the place of a goal.

calls_goals(Body) :-
    called(Body, Called),
    (   Called = Module:Goal
    ->  \+ memberchk(Goal, [(_, _), (_ ; _), (_ -> _), \+ _]),
        predicate_property(Module:Goal, meta_predicate(_))
    ;   true
    ),
    !.

calls_data(Body) :-
    once(called(Body, unknown)).

%!  goal_effect(+Goal, ?Effect, -Indicator) is nondet.
%
%   Goal may call the built-in Indicator, whose Effect is on the `state` of Prolog
%   or on the world `outside` it. Printing counts as neither.

goal_effect(Goal, Effect, Name/Arity) :-
    reached_goal(Goal, Module:Head),
    \+ program_goal(Module:Head, _),
    predicate_property(Module:Head, defined),
    functor(Head, Name, Arity),
    \+ harmless(Module, Name),
    ( keeps_state(Module, Name) -> Effect = state ; Effect = outside ).

%!  is_pure(+Goal) is semidet.
%
%   Goal, whatever its arguments, does nothing but answer, and runs no goal that
%   called/2 does not find. That rules out all that prints or throws, for a message
%   may hold a goal. library(sandbox) lets those pass, and loads files too.

is_pure(Module:Goal) :-
    predicate_property(Module:Goal, implementation_module(Definer)),
    (   pure_library(Definer)
    ->  true
    ;   memberchk(Definer, [system, backward_compatibility]),
        functor(Goal, Name, _),
        pure_built_in(Name)
    ),
    \+ ( predicate_property(Module:Goal, meta_predicate(Modes)), arg(_, Modes, :) ).

pure_library(Module) :-
    memberchk(Module, [ aggregate, apply, assoc, clpfd, dif, heaps, lists, occurs, ordsets, pairs, ugraphs,
                        '$apply', '$bags'
                      ]).

pure_built_in(Name) :-
    memberchk(Name,
              [ ',', ;, ->, *->, \+, !, ^, =, \=, ==, \==, @<, @>, @=<, @>=, =.., =@=, \=@=, <, >, =<, >=, =:=, =\=,
                is, true, fail, false, otherwise, not, once, ignore, call, catch, repeat,
                var, nonvar, atom, number, atomic, compound, callable, is_list, integer, float, rational, string,
                ground, compare, between, succ, plus, length, memberchk, msort, sort, keysort, functor, arg,
                copy_term, term_variables, unify_with_occurs_check, subsumes_term, numbervars,
                compound_name_arguments, compound_name_arity, atom_codes, atom_chars, char_code, atom_length,
                atom_number, number_codes, number_chars, atom_string, number_string,
                atom_concat, atomic_list_concat, sub_atom, upcase_atom, downcase_atom, name, char_type, code_type,
                string_concat, string_length, string_chars, string_codes, string_code, string_lower, string_upper,
                sub_string, split_string, text_concat, sumlist, divmod, truncate
              ]).

harmless(Module, Name) :-
    (   pure_library(Module)
    ;   pure_built_in(Name)
    ;   memberchk(Module,
                  [ clpb, dcg_basics, dcg_high_order, dicts, error, prolog_debug, rbtrees, solution_sequences, sort,
                    strings, swi_option, terms, varnumbers, when, yall, '$attvar', '$dcg'
                  ])
    ;   memberchk(Name,
                  [ apply, throw, clause, term_to_atom, term_string, tnot, abolish_all_tables,
                    write, writeln, writeq, print, write_term, write_canonical, nl, tab, put_char, format,
                    flush_output, print_message, portray_clause, with_output_to
                  ])
    ),
    !.

keeps_state(Module, _) :-
    memberchk(Module, [gensym, random]).
keeps_state(_, Name) :-
    memberchk(Name,
              [ assert, asserta, assertz, retract, retractall, flag, nb_getval, nb_setval, b_getval, b_setval,
                setarg, nb_setarg, get_time, statistics
              ]).
