:- module(hypolog_evaluation_service,
          [ load_data/5,                % +Background, +Lender, +Own, +Budget, -Reply
            load_cases/5,               % +Examples, +Module, +Targets, +Kind, -Reply
            training_part/3,            % +Index, +Count, -Reply
            use_program/2,              % +Source, -Reply
            is_about_a_target/2,        % +Source, -Reply
            spelling/2,                 % +Term, -Reply
            confusion/2,                % +Part, -Reply
            answers/2,                  % +Asked, -Reply
            explanation/2,              % +Text, -Reply
            difficulties/1              % -Reply
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(channel).
:- use_module(examples).
:- use_module(loader).
:- use_module(proof).
:- use_module(saved_program).
:- use_module(scoring).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(gensym), [gensym/2]).
:- autoload(reasons, [clause_failure/4, proof_steps/3]).
:- autoload(repair_text, [goal_listing/3]).
:- autoload(subjects, [subjects/3]).

/** <module> What Python asks of a worker that runs saved programs

The background is in the module `task`. A class is sent as its text, and the lack
of one as "". A rule is sent as its number, and the lack of one as -1.
*/

:- dynamic cases/3.                     % Examples, Targets, Kind

%!  load_data(+Background, +Lender, +Own, +Budget, -Reply) is det.
%
%   Lender is `none` or a source that supplies the rules that Background lacks.
%   Own lists the Name/Arity that are relations of the data, though a built-in may
%   have their name. Reply has the text of those that have no clauses.

load_data(Background, Lender, Own, Budget, Empty) :-
    set_prolog_flag(hypolog_proof_budget, Budget),
    confine_background,
    load_source(Background, task, _),
    ( Lender == none -> true ; load_source(Lender, lender, _) ),
    allow_absent_relations(task, lender),
    findall(Text, ( member(Relation, Own), \+ is_own(Relation), make_own(task, Relation), term_text(Relation, Text) ),
            Empty).

is_own(Name/Arity) :-
    current_predicate(task:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(task:Head, implementation_module(task)).

%!  load_cases(+Examples, +Module, +Targets, +Kind, -Reply) is det.
%
%   Reply has [Class, Count] for the cases (scoring.pl), which replace any others.
%   Rules among Examples see Module.

load_cases(Source, Module, Targets, Kind, Counts) :-
    gensym(task_examples, Examples),
    load_examples(Source, Module, Targets, Examples),
    retractall(cases(_, _, _)),
    assertz(cases(Examples, Targets, Kind)),
    number_cases(Examples, Kind),
    findall(Class, case(all, Class, _), Classes),
    class_counts(Classes, Counts).

class_counts(Classes, Counts) :-
    tally(Classes, Pairs),
    findall([Text, Count], ( member(Class-Count, Pairs), term_text(Class, Text) ), Counts).

%!  training_part(+Index, +Count, -Reply) is det.
%
%   Reply is [Text, Counts]: the examples that this fold learns from, and how many
%   cases of each class they hold.

training_part(Index, Count, [Text, Counts]) :-
    cases(Examples, _, Kind),
    findall(Example, training_example(Examples, Kind, fold(Index, Count), Example), Training),
    with_output_to(string(Text), forall(member(Example, Training), format('~k.~n', [Example]))),
    findall(Class, ( member(Example, Training), example_class(Kind, Example, Class) ), Classes),
    class_counts(Classes, Counts).

%!  use_program(+Source, -Reply) is det.
%
%   Reply has [Line, Text] for each clause.

use_program(Source, Clauses) :-
    cases(_, Targets, _),
    hold_program(Source, task, Targets),
    forget_undecided,
    findall([Line, Text], ( program_clause(_, Line, Clause, Names, _), clause_line(Clause, Names, Text) ), Clauses).

clause_line((Head :- Body), Names, Text) :-
    maplist(name_variable, Names),
    ( Body == true -> goal_listing(task, Head, Text) ; goal_listing(task, (Head :- Body), Text) ).

name_variable(Name = Value) :-
    ( var(Value) -> Value = '$VAR'(Name) ; true ).

%!  is_about_a_target(+Source, -Reply) is det.
%
%   Reply is 1 if the program has a clause for a target, or declares one, and else 0.

is_about_a_target(Source, Reply) :-
    cases(_, Targets, _),
    (   program_entry(Source, task, Entry, _),
        (   Entry = clause(Head, _, _)
        ->  is_about(Targets, Head)
        ;   sub_term(Part, Entry),
            ground(Part),
            memberchk(Part, Targets)
        )
    ->  Reply = 1
    ;   Reply = 0
    ).

%!  spelling(+Term, -Text) is det.

spelling(Term, Text) :-
    term_text(Term, Text).

%!  confusion(+Part, -Reply) is det.
%
%   Reply has [Class, Answer, Count] for the cases of Part.

confusion(Part, Cells) :-
    cases(_, _, Kind),
    findall(Class-Answer, ( case(Part, Class, Question), answer(Kind, Question, Answer, _) ), Pairs),
    tally(Pairs, Counts),
    findall([Right, Given, Count],
            ( member((Class-Answer)-Count, Counts), term_text(Class, Right), answer_text(Answer, Given) ),
            Cells).

answer_text(none, "").
answer_text(class(Class), Text) :-
    term_text(Class, Text).

rule_number(Rule, Number) :-
    ( Rule == none -> Number = -1 ; Number = Rule ).

%!  answers(+Asked, -Reply) is det.
%
%   Asked is `cases`, `subjects`, or rows(Text) with a list of keys. Reply is a
%   string with a line for each: the rule, the answer and, but for a row, the
%   question, with tabs between them, which no written term holds.

answers(Asked, Text) :-
    cases(_, Targets, Kind),
    findall(Question, asked(Asked, Targets, Question), Questions),
    findall(Line, ( member(Question, Questions), answer_line(Kind, Question, Line) ), Lines),
    atomic_list_concat(Lines, Joined),
    atom_string(Joined, Text).

asked(cases, _, Question) :-
    case(all, _, Question).
asked(rows(Text), [Name/_], Question) :-
    term_string(Keys, Text),
    member(Key, Keys),
    Question =.. [Name, Key, _].
asked(subjects, Targets, Question) :-
    member(Target, Targets),
    (   subjects(task, Target, Atoms)
    ->  member(Question, Atoms)
    ;   format(string(Cause), 'the program cannot list the answers of ~q', [Target]),
        throw(input_error(place("", 0, 0, ""), Cause, "State what to ask as examples of the data. Their labels are ignored."))
    ).

answer_line(Kind, Question, Line) :-
    answer(Kind, Question, Answer, Rule),
    rule_number(Rule, Number),
    answer_text(Answer, Class),
    ( Kind == labels -> term_text(Question, Asked) ; Asked = "" ),
    format(string(Line), '~d\t~s\t~s~n', [Number, Class, Asked]).

%!  explanation(+Text, -Reply) is det.
%
%   Text is an example without a full stop. Reply is [Example, Asked, Labels, Answer, Steps, Failures]:
%   Asked is the class that it names, and Labels are those that the task gives it.

explanation(Text, [Shown, Asked, Labels, Class, SentSteps, Failures]) :-
    cases(_, Targets, Kind),
    typed_example(Text, Targets, Atom),
    term_text(Atom, Shown),
    example_class(Kind, pos(Atom), Named),
    term_text(Named, Asked),
    question(Kind, Atom, Question),
    findall(Label, ( case(all, Stated, Question), term_text(Stated, Label) ), Labels),
    answer(Kind, Question, Answer, Rule),
    answer_text(Answer, Class),
    findall(Step, ( Rule \== none, proof_steps(task:Question, 1001, Steps), member(Step, Steps) ), Found),
    maplist(sent_step, Found, SentSteps),
    findall(Sent, ( is_wanted(Kind, Rule, Earlier),
                    clause_failure(task:Question, 2, Earlier, Failure),
                    sent_failure(Earlier-Failure, Sent)
                  ),
            Failures).

%   A row's class is that of the first rule that covers it, so the earlier rules matter.
is_wanted(Kind, Rule, Number) :-
    (   Rule == none
    ->  true
    ;   Kind = classes(_),
        Last is Rule - 1,
        between(1, Last, Number)
    ).

%   The text is read, and only a target is ever called.
typed_example(Text, Targets, Atom) :-
    string_concat(Text, "\n.", Ended),
    findall(Term, source_term(source("EXAMPLE", Ended), task, Term, _), Terms),
    Place = place("EXAMPLE", 1, 1, Text),
    (   Terms = [Stated]
    ->  ( nonvar(Stated), memberchk(Stated, [pos(Inner), neg(Inner)]), is_about(Targets, Inner) -> Atom = Inner ; Atom = Stated )
    ;   throw(input_error(Place, "this is not one example", ""))
    ),
    (   \+ is_about(Targets, Atom)
    ->  Targets = [Target|_],
        format(string(Fix), 'Give an atom of ~q.', [Target]),
        throw(input_error(Place, "this is not an example of a target", Fix))
    ;   \+ ground(Atom)
    ->  throw(input_error(Place, "this example has a variable", "Write a constant in lower case, or in 'quotes'."))
    ;   true
    ).

is_about(Targets, Atom) :-
    callable(Atom),
    catch(functor(Atom, Name, Arity), error(_, _), fail),
    memberchk(Name/Arity, Targets).

sent_step(step(Depth, Goal, Ground), [Depth, Text, Kind, Number]) :-
    goal_listing(task, Goal, Text),
    ( Ground = clause(Number) -> Kind = "clause" ; atom_string(Ground, Kind), Number = 0 ).

sent_failure(Number-stops(Held, Literal, Outcome, Cause, Names),
             [Number, Kind, Detail, HeldTexts, Text, Bindings, Counter, Instead, Below]) :-
    !,
    outcome_texts(Outcome, Kind, Detail),
    findall([Name, Shown], ( member(Variable = Value, Names),
                             nonvar(Value),
                             atom_string(Variable, Name),
                             goal_listing(task, Value, Shown)
                           ),
            Bindings),
    ( Cause = counter(Goals) -> maplist(goal_listing(task), Goals, Counter) ; Counter = [] ),
    ( Cause = instead(Facts) -> maplist(goal_listing(task), Facts, Instead) ; Instead = [] ),
    ( Cause = below(Pairs) -> maplist(sent_failure, Pairs, Below) ; Below = [] ),
    copy_term_nat(Held-Literal-Names, PlainHeld-Plain-PlainNames),
    maplist(name_variable, PlainNames),
    maplist(goal_listing(task), [Plain|PlainHeld], [Text|HeldTexts]).
sent_failure(Number-Failure, [Number, Kind, "", [], "", [], [], [], []]) :-
    atom_string(Failure, Kind).

outcome_texts(Outcome, Kind, Detail) :-
    (   Outcome = error(Ball)
    ->  Kind = "error",
        (   Ball = error(Formal, _),
            Formal \= hypolog_halt(_)
        ->  message_text(error(Formal, _), Detail)
        ;   goal_listing(task, Ball, Detail)
        )
    ;   Detail = "",
        ( Outcome == false -> Kind = "false" ; Kind = "endless" )
    ).

%!  difficulties(-Reply) is det.
%
%   Reply is [Absent, Count, First]: the relations that were called and have no
%   definition, and the number of undecided proofs since the program was loaded,
%   with [Question, Kind, Detail] for the first, or [].

difficulties([Absent, Count, First]) :-
    findall(Text, ( absent_relation(Relation), term_text(Relation, Text) ), Absent),
    aggregate_all(count, undecided(_, _), Count),
    (   undecided(Question, Outcome)
    ->  goal_listing(task, Question, Asked),
        outcome_texts(Outcome, Kind, Detail),
        First = [Asked, Kind, Detail]
    ;   First = []
    ).
