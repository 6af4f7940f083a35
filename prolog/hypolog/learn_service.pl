:- module(hypolog_learn_service,
          [ load_task/5,                % +Background, +Examples, +Bias, +ProofBudget, -Reply
            stand_in_negatives/3,       % +Target, +Most, -Reply
            tell_apart/4,               % +Target, +Bodies, +OtherBodies, -Reply
            use_extras/2,               % +Target, -Reply
            take_sample/4,              % +Target, +Positives, +Negatives, -Reply
            near_negatives/3,           % +Target, +Positives, -Reply
            covers/3,                   % +Target, +Bodies, -Reply
            search/3,                   % +Target, +Options, -Reply
            verify/4,                   % +Target, +Bodies, +MostWrong, -Reply
            alike/4,                    % +Target, +Positive, +Negative, -Reply
            example_texts/4,            % +Target, +Label, +Indices, -Reply
            origin/3,                   % +Target, +Name, -Reply
            troubles/1,                 % -Reply
            task_clause/3,              % +Name/Arity, +Body, -Clause
            sent_clause/2,              % +Clause, -Sent
            body_masks/4,               % +Language, +Sample, +Bodies, -Masks
            received_body/3,            % +Language, +Atoms, -Body
            sent_body/2                 % +Body, -Atoms
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(bindings).
:- use_module(channel).
:- use_module(derived).
:- use_module(examples).
:- use_module(language).
:- use_module(learning_task).
:- use_module(loader).
:- use_module(near_misses).
:- use_module(ordering).
:- use_module(proof).
:- use_module(rule_text).
:- use_module(sample).
:- use_module(search).
:- use_module(synonyms).
:- use_module(verification).
:- autoload(likeness, [covered_alike/5]).
:- autoload(term_relations, [folded_clause/3]).
:- autoload(unlabelled, [unlabelled/6]).

/** <module> What Python's rule learner asks of a worker

The task is that of learning_task.pl. A body is a list of [Name, Variables], and
on its way to Python a literal of a derived relation has its cost too. A mask is
sent as a string of hexadecimal digits.
*/

:- dynamic
    branch/1,                           % Text
    lean/2,                             % Number, Language
    with_extras/1,                      % Number
    sample/2.                           % Number, Sample

%!  load_task(+Background, +Examples, +Bias, +ProofBudget, -Reply) is det.
%
%   See set_up_task/5. Reply is [Remarks, Targets, Undefined, Defined, Terms, Whole]:
%   Terms is 1 if rules may hold terms, and Whole if task_is_whole(plain).

load_task(Background, Examples, Bias, Budget, [RemarkTexts, Facts, UndefinedNames, Defined, Terms, Whole]) :-
    set_prolog_flag(hypolog_proof_budget, Budget),
    set_up_task(Background, Examples, Bias, Remarks, Undefined),
    findall([File, Line, Text], member(place(File, Line, _, _)-Text, Remarks), RemarkTexts),
    findall(Fact, ( task_target(_, Atom), target_facts(Atom, Fact) ), Facts),
    findall([Name, Arity], ( member(signature(Atom, Arity, _, _), Undefined), atom_string(Atom, Name) ), UndefinedNames),
    findall([Name, Arity], ( current_predicate(task:Atom/Arity), \+ meaning(Atom, _), atom_string(Atom, Name) ), Defined),
    ( task_has_terms -> Terms = 1 ; Terms = 0 ),
    ( task_is_whole(plain) -> Whole = 1 ; Whole = 0 ).

%!  stand_in_negatives(+Target, +Most, -Reply) is det.
%
%   Make up to Most unlabelled/6 instances the negatives. Reply is [Negatives, Instances].

stand_in_negatives(Target, Most, [Negatives, Instances]) :-
    unlabelled_instances(Target, Most, Instances-Atoms),
    forall(member(Atom, Atoms), assertz(task_examples:neg(Atom))),
    length(Atoms, Negatives).

unlabelled_instances(Target, Most, Drawn) :-
    task_target(Target, Atom),
    functor(Atom, Name, Arity),
    length(Types, Arity),
    once(task_relation(relation(Name, Types, Modes))),
    findall(Relation, task_relation(Relation), Relations),
    unlabelled(task, task_examples, relation(Name, Types, Modes), Relations, Most, Drawn).

%!  tell_apart(+Target, +Bodies, +OtherBodies, -Reply) is det.
%
%   Reply is [Instance, Covered] for an unlabelled instance that only one of two
%   programs covers, with Covered 1 if that is the other; or [] if none was found.

tell_apart(Target, Bodies, OtherBodies, Reply) :-
    unlabelled_instances(Target, 20 000, _-Atoms),
    maplist(checked_clauses(Target), [Bodies, OtherBodies], _, Programs),
    proof_budget(Budget),
    (   member(Atom, Atoms),
        maplist(proves(Atom, Budget), Programs, [Own, Covered]),
        Own \== Covered
    ->  term_text(Atom, Text),
        Reply = [Text, Covered]
    ;   Reply = []
    ).

proves(Atom, Budget, Clauses, Truth) :-
    ( \+ \+ ( member((Atom :- Body), Clauses), bounded_proof(task:Body, Budget, true) ) -> Truth = 1 ; Truth = 0 ).

%!  use_extras(+Target, -Whole) is det.
%
%   From now on the search has the extras of the bias. Whole is 1 if task_is_whole(exact).

use_extras(Target, Whole) :-
    assertz(with_extras(Target)),
    retractall(lean(Target, _)),
    ( task_is_whole(exact) -> Whole = 1 ; Whole = 0 ).

searched_language(Target, Language) :-
    ( with_extras(Target) -> Use = exact ; Use = plain ),
    task_language(Target, Use, Language).

%!  task_clause(+Head, +Body, -Clause) is det.
%
%   Clause is the rule as it is checked and printed, always with a body.

task_clause(Head, Body, Clause) :-
    (   task_has_terms,
        folded_clause(Head, Body, Folded)
    ->  ( Folded = (_ :- _) -> Clause = Folded ; Clause = (Folded :- true) )
    ;   body_clause(task, Head, Body, Clause)
    ).

%!  sent_clause(+Clause, -Sent) is det.
%
%   Sent is [Size, Texts], with the text of the head and of each literal.

sent_clause(Clause, [Size, Texts]) :-
    Clause = (_ :- Body),
    goal_size(Body, Atoms),
    Size is Atoms + 1,
    rule_texts(Clause, relation_types, Texts).

relation_types(Name/Arity, Types) :-
    \+ task_has_terms,
    length(Types, Arity),
    ( task_relation(relation(Name, Types, _)) ; task_relation(relation(Name, Types, _, _)) ),
    !.

target_facts(Atom, [Positives, Negatives, Contradictions, Given, BuiltIn, Called]) :-
    functor(Atom, Name, Arity),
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

%!  take_sample(+Target, +Positives, +Negatives, -Reply) is det.
%
%   From now on masks are over the examples with these numbers, positives first.

take_sample(Target, Positives, Negatives, 0) :-
    forall(retract(sample(Target, Old)), forget_sample(Old)),
    task_sample(Target, Positives, Negatives, Sample),
    assertz(sample(Target, Sample)).

%!  near_negatives(+Target, +Positives, -Negatives) is det.
%
%   See near_misses/4.

near_negatives(Target, Positives, Negatives) :-
    task_target(Target, Atom),
    examples_at(task_examples, pos, Atom, Positives, Atoms),
    near_misses(task_examples, Atom, Atoms, Negatives).

%!  covers(+Target, +Bodies, -Masks) is det.
%!  body_masks(+Language, +Sample, +Bodies, -Masks) is det.

covers(Target, Bodies, Masks) :-
    task_language(Target, plain, Language),
    sample(Target, Sample),
    body_masks(Language, Sample, Bodies, Masks).

body_masks(Language, Sample, Bodies, Masks) :-
    get_dict(arity, Language, Arity),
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
%   The option split(Size) hands branches back, as text, and below(Text) searches one.
%   Reply is [Clauses, Work, Limits, Branches].

search(Target, Given, [Clauses, Work, LimitNames, Branches]) :-
    ( memberchk(keep_redundant(true), Given) -> searched_language(Target, Language) ; lean_language(Target, Language) ),
    sample(Target, Sample),
    maplist(round_option, Given, Options),
    retractall(branch(_)),
    search_clauses(Language, Sample, Options, found, report(Clauses, Work, Limits, _)),
    maplist(atom_string, Limits, LimitNames),
    findall(Text, retract(branch(Text)), Branches).

lean_language(Target, Lean) :-
    (   lean(Target, Known)
    ->  Lean = Known
    ;   searched_language(Target, Language),
        without_synonyms(task, Language, Lean),
        assertz(lean(Target, Lean))
    ).

round_option(split(Size), split(Size-(hypolog_learn_service:keep_branch))) :-
    !.
round_option(below(Text), below(Branch)) :-
    !,
    term_string(Branch, Text).
round_option(Option, Option).

:- public keep_branch/1.

keep_branch(Branch) :-
    format(string(Text), '~k', [Branch]),
    assertz(branch(Text)).

found(clause(Body, _, Positives), Work, MaxWork) :-
    sent_body(Body, Atoms),
    hexadecimal(Positives, Mask),
    ask(["found", Atoms, Mask, Work], MaxWork),
    MaxWork \== reject.

%!  verify(+Target, +Bodies, +MostWrong, -Reply) is det.
%
%   Reply is [Ordered, Texts, Order, Missed, Wrong, Unfinished, Counts, Failing]:
%   the bodies as they were run, their sent_clause/2, and the rest as verify_program/5 gives it.

verify(Target, Bodies, MostWrong, [Ordered, Texts, Order, Missed, Wrong, Unfinished, Counts, Failing]) :-
    task_target(Target, Atom),
    checked_clauses(Target, Bodies, Arranged, Clauses),
    (   predicate_property(task:Atom, number_of_clauses(0)),
        \+ ( member(Body, Arranged), member(lit(Key, _), Body), rests_on_proof(Key) )
    ->  Guard = none
    ;   Guard = guard
    ),
    verify_program(setting(task, task_examples, Atom, Guard), Clauses, MostWrong, Order,
                   verdict(Missed, Wrong, Unfinished, Counts, Failing)),
    maplist(sent_body, Arranged, Ordered),
    maplist(sent_clause, Clauses, Texts).

checked_clauses(Target, Bodies, Arranged, Clauses) :-
    task_language(Target, plain, Language),
    _{name: Name, arity: Arity} :< Language,
    maplist(received_body(Language), Bodies, Found),
    maplist(running_order(Language, task), Found, Arranged),
    maplist(task_clause(Name/Arity), Arranged, Clauses).

%!  alike(+Target, +Positive, +Negative, -Reply) is det.
%
%   Reply is 1 if covered_alike/5 holds of the examples with these numbers, else 0.

alike(Target, Positive, Negative, Reply) :-
    task_target(Target, Atom),
    searched_language(Target, Language),
    examples_at(task_examples, pos, Atom, [Positive], [Example]),
    examples_at(task_examples, neg, Atom, [Negative], [Other]),
    findall(Relation, task_relation(Relation), Declared),
    ( covered_alike(task, Language, Declared, Example, Other) -> Reply = 1 ; Reply = 0 ).

%!  example_texts(+Target, +Label, +Indices, -Texts) is det.

example_texts(Target, Label, Indices, Texts) :-
    task_target(Target, Atom),
    examples_at(task_examples, Label, Atom, Indices, Examples),
    maplist(term_text, Examples, Texts).

%!  origin(+Target, +Name, -Reply) is det.
%
%   Reply is [Base, Pattern] if the derived relation Name is Base with constants.
%   Pattern has the text of each constant, and "" for each variable. Otherwise it is [].

origin(_, Name, Reply) :-
    meaning(Name, Meaning),
    (   (   Meaning = fixed(Atom, _, Places)
        ;   Meaning = probe(_, Goal),
            Goal =.. [Atom|Arguments],
            findall(Place, ( member(Argument, Arguments), ( var(Argument) -> Place = variable ; Place = value(Argument) ) ), Places)
        )
    ->  atom_string(Atom, Base),
        findall(Text, ( member(Place, Places), ( Place = value(Value) -> term_text(Value, Text) ; Text = "" ) ), Pattern),
        Reply = [Base, Pattern]
    ;   Reply = []
    ).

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

sent_literal(lit(Key, Variables), [Name, Variables|Own]) :-
    ( Key = derived(_, _, Cost) -> Own = [Cost] ; Own = [] ),
    key_name(Key, Atom),
    atom_string(Atom, Name).

hexadecimal(Mask, Digits) :-
    format(string(Digits), '~16r', [Mask]).
