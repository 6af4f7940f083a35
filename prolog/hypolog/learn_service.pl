:- module(hypolog_learn_service,
          [ load_task/4,                % +Background, +Examples, +Bias, -Reply
            take_sample/4,              % +Target, +Positives, +Negatives, -Reply
            covers/3,                   % +Target, +Bodies, -Reply
            search/3,                   % +Target, +Options, -Reply
            verify/4,                   % +Target, +Bodies, +MostWrong, -Reply
            alike/4,                    % +Target, +Positive, +Negative, -Reply
            example_texts/4,            % +Target, +Label, +Indices, -Reply
            troubles/1,                 % -Reply
            task_target/3,              % ?Number, ?Atom, ?Language
            task_example/2,             % +Label, ?Atom
            task_has_terms/0,
            task_clause/3,              % +Name/Arity, +Body, -Clause
            clause_texts/2,             % +Clause, -Texts
            received_body/3,            % +Language, +Atoms, -Body
            sent_body/2                 % +Body, -Atoms
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, same_length/2]).
:- use_module(bindings).
:- use_module(channel).
:- use_module(examples).
:- use_module(language).
:- use_module(loader).
:- use_module(ordering).
:- use_module(proof).
:- use_module(sample).
:- use_module(search).
:- use_module(verification).
:- use_module(vocabulary).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(terms), [term_size/2]).
:- autoload(likeness, [covered_alike/4]).
:- autoload(term_relations, [define_term_relations/2, folded_clause/3, term_relations/4]).

/** <module> What Python's rule learner asks of a worker

A worker holds one task, with its background in the module `task`. Targets are
numbered from 0. A body is a list of [Name, Variables], and a mask is sent as a
string of hexadecimal digits.
*/

:- dynamic
    task_has_terms/0,
    task_target/3,                      % Number, Atom, Language
    sample/2.                           % Number, Sample

%!  load_task(+Background, +Examples, +Bias, -Reply) is det.
%
%   Background and Examples are sources (loader.pl). Bias is bias(Targets, Body,
%   Options, ProofBudget), as vocabulary/7 and new_language/4 take them. Reply is
%   [Remarks, Targets, Relations, Undefined, Defined, Terms]. With the option
%   terms(true), rules may hold the constructors of the examples; Terms is then 1
%   if there are any.

load_task(Background, Examples, bias(Signatures, Body, Options, Budget),
          [RemarkTexts, Facts, Words, UndefinedNames, Defined, Terms]) :-
    set_prolog_flag(hypolog_proof_budget, Budget),
    confine_background,
    load_source(Background, task, Remarks),
    findall([File, Line, Text], member(place(File, Line, _, _)-Text, Remarks), RemarkTexts),
    findall(Name/Arity, member(signature(Name, Arity, _, _), Signatures), Indicators),
    load_examples(Examples, task, Indicators, task_examples),
    vocabulary(task, task_examples, Signatures, Body, Targets0, Relations0, Undefined),
    with_terms(Options, Targets0, Relations0, Targets, Relations),
    findall(Fact, ( nth0(Number, Targets, Target), add_target(Number, Target, Relations, Options, Fact) ), Facts),
    append(Targets, Relations, All),
    maplist(type_words, All, Words),
    findall([Name, Arity], ( member(signature(Atom, Arity, _, _), Undefined), atom_string(Atom, Name) ), UndefinedNames),
    findall([Name, Arity], ( current_predicate(task:Atom/Arity), atom_string(Atom, Name) ), Defined),
    ( task_has_terms -> Terms = 1 ; Terms = 0 ).

examples_hold_terms :-
    task_example(_, Example),
    compound(Example),
    arg(_, Example, Value),
    ( compound(Value) ; Value == [] ),
    !.

%   The facts count too, as they tell the types of the parts of terms.
stated_atom(_, Atom) :-
    task_example(_, Atom).
stated_atom(Relations, Atom) :-
    member(relation(Name, Types, _, table), Relations),
    length(Types, Arity),
    functor(Atom, Name, Arity),
    call(task:Atom).

with_terms(Options, Targets0, Relations0, Targets, Relations) :-
    examples_hold_terms,
    forall(( member(relation(Name, Types, any, computed), Relations0), length(Types, Arity) ),
           guess_modes(task, Name/Arity)),
    % A tabled relation gives no answer until it has them all, so it needs its own limit.
    aggregate_all(max(Size), ( task_example(_, Example), term_size(Example, Size) ), Largest),
    Limit is 2 * Largest + 40,
    set_prolog_flag(max_table_answer_size, Limit),
    memberchk(terms(true), Options),
    !,
    findall(Atom, stated_atom(Relations0, Atom), Atoms),
    append(Targets0, Relations0, Declared),
    term_relations(Declared, Atoms, Typed, Constructors),
    define_term_relations(task, Constructors),
    same_length(Targets0, Targets),
    append(Targets, Others, Typed),
    append(Constructors, Others, Relations),
    assertz(task_has_terms).
with_terms(_, Targets, Relations, Targets, Relations).

%!  task_target(?Number, ?Atom, ?Language) is nondet.
%!  task_example(?Label, ?Atom) is nondet.
%!  task_has_terms is semidet.
%
%   The targets of the loaded task, its examples, and whether its rules may hold
%   terms.

task_example(Label, Atom) :-
    member(Label, [pos, neg]),
    example(task_examples, Label, Atom, _).

%!  task_clause(+Head, +Body, -Clause) is det.
%
%   Clause is the rule as it is checked and printed, always with a body.

task_clause(Head, Body, Clause) :-
    (   task_has_terms,
        folded_clause(Head, Body, Folded)
    ->  ( Folded = (_ :- _) -> Clause = Folded ; Clause = (Folded :- true) )
    ;   body_clause(task, Head, Body, Clause)
    ).

%!  clause_texts(+Clause, -Texts) is det.
%
%   Texts are those of the head and of each literal.

clause_texts(Clause, Texts) :-
    copy_term(Clause, (Head :- Body)),
    numbervars(Head-Body, 0, _, [singletons(true)]),
    findall(Text, ( ( Atom = Head ; conjunct(Body, Atom) ), term_text(Atom, Text) ), Texts).

conjunct((First, Rest), Atom) :-
    !,
    ( Atom = First ; conjunct(Rest, Atom) ).
conjunct(Atom, Atom) :-
    Atom \== true.

add_target(Number, Target, Relations, Options, [Positives, Negatives, Contradictions, Given, BuiltIn, Called]) :-
    new_language(Target, Relations, Options, Language),
    Target = relation(Name, Types, _),
    length(Types, Arity),
    functor(Atom, Name, Arity),
    assertz(task_target(Number, Atom, Language)),
    open_for_clauses(Atom, Given, BuiltIn),
    ( called_by_background(Name/Arity) -> Called = 1 ; Called = 0 ),
    example_count(task_examples, pos, Atom, Positives),
    example_count(task_examples, neg, Atom, Negatives),
    contradictions(task_examples, Atom, Contradictions).

called_by_background(Name/Arity) :-
    current_predicate(_, task:Head),
    predicate_property(task:Head, implementation_module(task)),
    predicate_property(task:Head, number_of_rules(Rules)),
    Rules > 0,
    clause(task:Head, Body),
    sub_goal(Body, Goal),
    functor(Goal, Name, Arity),
    !.

sub_goal(Term, Goal) :-
    callable(Term),
    ( Goal = Term ; compound(Term), arg(_, Term, Part), sub_goal(Part, Goal) ).

%   Given counts the clauses that the background has for the target.
open_for_clauses(Atom, Given, BuiltIn) :-
    functor(Atom, Name, Arity),
    (   catch(dynamic(task:Name/Arity), error(permission_error(_, _, _), _), fail)
    ->  BuiltIn = 0
    ;   redefine_system_predicate(task:Atom),
        dynamic(task:Name/Arity),
        BuiltIn = 1
    ),
    ( predicate_property(task:Atom, number_of_clauses(Given)) -> true ; Given = 0 ).

type_words(Relation, [Name, Words, Indirect]) :-
    arg(1, Relation, Atom),
    arg(2, Relation, Types),
    atom_string(Atom, Name),
    maplist(type_word, Types, Words),
    length(Types, Arity),
    ( needs_call(task, Atom/Arity) -> Indirect = 1 ; Indirect = 0 ).

type_word(Type, Word) :-
    (   Type = inferred(_, Atom)
    ->  atom_string(Atom, Word)
    ;   Type == any
    ->  Word = ""
    ;   atom_string(Type, Word)
    ).

%!  take_sample(+Target, +Positives, +Negatives, -Reply) is det.
%
%   From now on masks are over the examples with these numbers, positives first.

take_sample(Target, Positives, Negatives, 0) :-
    task_target(Target, Atom, _),
    examples_at(task_examples, pos, Atom, Positives, First),
    examples_at(task_examples, neg, Atom, Negatives, Second),
    append(First, Second, Examples),
    forall(retract(sample(Target, Old)), forget_sample(Old)),
    new_sample(task, Examples, Sample),
    assertz(sample(Target, Sample)).

%!  covers(+Target, +Bodies, -Masks) is det.

covers(Target, Bodies, Masks) :-
    task_target(Target, Atom, Language),
    functor(Atom, _, Arity),
    sample(Target, Sample),
    findall(Mask, ( member(Atoms, Bodies),
                    received_body(Language, Atoms, Body),
                    body_cover(Sample, Arity, Body, Cover),
                    hexadecimal(Cover, Mask)
                  ),
            Masks).

%!  search(+Target, +Options, -Reply) is det.
%
%   Run one round (round.pl), with a question ["found", Body, Mask, Work] for
%   each clause. The answer is `reject`, or the round's new limit on work.
%   Reply is [Clauses, Work, Limits].

search(Target, Options, [Clauses, Work, LimitNames]) :-
    task_target(Target, _, Language),
    sample(Target, Sample),
    search_clauses(Language, Sample, Options, found, report(Clauses, Work, Limits)),
    maplist(atom_string, Limits, LimitNames).

found(clause(Body, _, Positives), Work, MaxWork) :-
    sent_body(Body, Atoms),
    hexadecimal(Positives, Mask),
    ask(["found", Atoms, Mask, Work], MaxWork),
    MaxWork \== reject.

%!  verify(+Target, +Bodies, +MostWrong, -Reply) is det.
%
%   Reply is [Ordered, Texts, Order, Missed, Wrong, Unfinished, Counts, Failing]:
%   the bodies as they were run, their clause_texts/2, and the rest as verify_program/5 gives it.

verify(Target, Bodies, MostWrong, [Ordered, Texts, Order, Missed, Wrong, Unfinished, Counts, Failing]) :-
    task_target(Target, Atom, Language),
    functor(Atom, Name, Arity),
    maplist(received_body(Language), Bodies, Found),
    maplist(running_order(Language, task), Found, Arranged),
    maplist(task_clause(Name/Arity), Arranged, Clauses),
    (   predicate_property(task:Atom, number_of_clauses(0)),
        \+ ( member(Body, Arranged), memberchk(lit(moded(_, _), _), Body) )
    ->  Guard = none
    ;   Guard = guard
    ),
    verify_program(setting(task, task_examples, Atom, Guard), Clauses, MostWrong, Order,
                   verdict(Missed, Wrong, Unfinished, Counts, Failing)),
    maplist(sent_body, Arranged, Ordered),
    maplist(clause_texts, Clauses, Texts).

%!  alike(+Target, +Positive, +Negative, -Reply) is det.
%
%   Reply is 1 if covered_alike/4 holds of the examples with these numbers, else 0.

alike(Target, Positive, Negative, Reply) :-
    task_target(Target, Atom, Language),
    examples_at(task_examples, pos, Atom, [Positive], [Example]),
    examples_at(task_examples, neg, Atom, [Negative], [Other]),
    ( covered_alike(task, Language, Example, Other) -> Reply = 1 ; Reply = 0 ).

%!  example_texts(+Target, +Label, +Indices, -Texts) is det.

example_texts(Target, Label, Indices, Texts) :-
    task_target(Target, Atom, _),
    examples_at(task_examples, Label, Atom, Indices, Examples),
    maplist(term_text, Examples, Texts).

%!  troubles(-Reply) is det.
%
%   Reply has [Kind, Goal, Detail] for each trouble/3 of the background.

troubles(Troubles) :-
    findall([Kind, Text, Detail], ( trouble(task, What, Goal), goal_text(Goal, Text), described(What, Kind, Detail) ),
            Troubles).

goal_text(Goal, Text) :-
    term_variables(Goal, Variables),
    maplist(=('$VAR'('_')), Variables),
    format(string(Text), '~W', [Goal, [quoted(true), numbervars(true), spacing(next_argument), max_depth(10)]]).

described(error(error(hypolog_halt(_), _)), "halt", "") :-
    !.
described(error(error(Formal, _)), "error", Detail) :-
    !,
    message_text(error(Formal, _), Detail).
described(error(Ball), "error", Detail) :-
    !,
    goal_text(Ball, Detail).
described(What, Kind, "") :-
    atom_string(What, Kind).

%!  received_body(+Language, +Atoms, -Body) is det.
%
%   Body is what Python sends as Atoms.

received_body(Language, Atoms, Body) :-
    findall(Name-Variables, member([Name, Variables], Atoms), Pairs),
    keyed_body(Language, Pairs, Body).

%!  sent_body(+Body, -Atoms) is det.
%
%   Atoms is Body as Python gets it.

sent_body(Body, Atoms) :-
    maplist(sent_literal, Body, Atoms).

sent_literal(lit(Key, Variables), [Name, Variables]) :-
    key_name(Key, Atom),
    atom_string(Atom, Name).

hexadecimal(Mask, Digits) :-
    format(string(Digits), '~16r', [Mask]).
