:- module(hypolog_inquiry,
          [ new_inquiry/3,              % +Oracle, +Options, -Inquiry
            intended_answers/3,         % +Inquiry, +Call, -Reply
            right_answer/4,             % +Inquiry, +Call, +Answer, -Verdict
            stray_answer/3,             % +Answers, +Others, -Stray
            reference_module/2,         % +Inquiry, -Module
            reference_reply/4,          % +Module, +Call, +Limits, -Reply
            replies/2,                  % +Inquiry, -Replies
            questions_asked/2           % +Inquiry, -Count
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/3]).
:- use_module(channel).
:- use_module(proof).
:- use_module(proof_tree).
:- use_module(runs).
:- autoload(knowledge, [consult_oracle/4, known_answer/3, known_fact/3, new_knowledge/1, question_count/2]).

/** <module> What the debugger asks its oracle

A correct program with cuts may accept `max(3, 1, 1)` although it would never give
that answer to `max(3, 1, M)`. So a program is asked what it answers to a _call_,
where a person is asked whether an answer is true.

An inquiry is a dict with the `oracle` (oracle.pl), the limits `inferences` and
`answers` on a run, and the replies so far.
*/

%!  new_inquiry(+Oracle, +Options, -Inquiry) is det.
%
%   Options are max_inferences(Count) and max_answers(Count).

new_inquiry(Oracle, Options, Inquiry) :-
    Inquiry = inquiry{oracle: Oracle, inferences: Inferences, answers: Answers, replies: Replies, knowledge: Knowledge},
    proof_budget(Budget),
    option(max_inferences(Inferences), Options, Budget),
    (   Oracle = program(_)
    ->  option(max_answers(Answers), Options, 1000),
        Knowledge = none
    ;   option(max_answers(Answers), Options, 20),
        new_knowledge(Knowledge)
    ),
    trie_new(Replies).

%!  reference_module(+Inquiry, -Module) is semidet.
%
%   The oracle is the program in Module.

reference_module(Inquiry, Module) :-
    get_dict(oracle, Inquiry, program(Module)).

%!  intended_answers(+Inquiry, +Call, -Reply) is det.
%
%   Reply is answers(Instances, all), answers(Instances, some) or `unknown`. If a program
%   throws, it is answers(Instances, thrown), or refused(Ball) if there are none.
%   Nothing is asked twice.

intended_answers(Inquiry, Call, Reply) :-
    get_dict(replies, Inquiry, Replies),
    copy_term_nat(Call, Plain),
    (   \+ acyclic_term(Plain)
    ->  Reply = answers([], all)
    ;   trie_lookup(Replies, Plain, Known)
    ->  Reply = Known
    ;   asked(Inquiry, Plain, Given),
        trie_insert(Replies, Plain, Given),
        Reply = Given
    ).

asked(Inquiry, Call, Reply) :-
    inquiry{oracle: Oracle, inferences: Inferences, answers: Most, knowledge: Knowledge} :< Inquiry,
    (   Oracle = program(Module)
    ->  reference_reply(Module, Call, limits(Inferences, Most), Reply)
    ;   remind(Oracle, Knowledge, Call),
        consult_oracle(Knowledge, Oracle, Call, Said),
        as_reply(Said, Call, Reply)
    ).

%   Instances that a person has called true need not be typed again.
remind(Oracle, Knowledge, Call) :-
    findall(Text, ( known_fact(Knowledge, Call, true), term_text(Call, Text) ), Texts),
    (   ( Texts == [] ; known_answer(Knowledge, Call, _) )
    ->  true
    ;   atomic_list_concat(Texts, ', ', Known),
        format(string(Hint), 'Besides ~w (type n if that is all):', [Known]),
        ( Oracle == remote -> notify(["hint", Hint]) ; Oracle == person -> writeln(Hint) ; true )
    ).

as_reply(true, Call, answers([Call], all)).
as_reply(false, _, answers([], all)).
as_reply(unknown, _, unknown).
as_reply(instances(Instances, Extent), _, answers(Instances, Extent)).

%!  reference_reply(+Module, +Call, +Limits, -Reply) is det.
%
%   The Reply of the program in Module, which is neither counted nor kept. A
%   library's predicate of the same name does not stand in for one that it lacks.

reference_reply(Module, Call, Limits, Reply) :-
    (   program_goal(Module:Call, _)
    ->  run(Module:Call, Limits, Answers, Ending),
        (   Ending == end
        ->  Reply = answers(Answers, all)
        ;   Ending = error(Ball)
        ->  ( Answers == [] -> Reply = refused(Ball) ; Reply = answers(Answers, thrown) )
        ;   Reply = answers(Answers, some)
        )
    ;   Reply = unknown
    ).

%!  right_answer(+Inquiry, +Call, +Answer, -Verdict) is det.
%
%   Verdict is `true`, `false` or `unknown`. An Answer with variables is right only
%   if it is so for all their values.

right_answer(Inquiry, Call, Answer, Verdict) :-
    copy_term_nat(Answer, Instance),
    (   reference_module(Inquiry, _)
    ->  intended_answers(Inquiry, Call, Reply),
        judged(Reply, Instance, First)
    ;   term_variables(Instance, Variables),
        foldl(name_anything, Variables, 1, _),
        Reply = answers([], some),
        First = unknown
    ),
    (   First == unknown,
        Reply = answers(_, _)
    ->  intended_answers(Inquiry, Instance, Second),
        judged(Second, Instance, Verdict)
    ;   Verdict = First
    ).

name_anything(Name, Number, Next) :-
    atom_concat(anything, Number, Name),
    Next is Number + 1.

judged(Reply, Answer, Verdict) :-
    (   Reply = answers(Right, _),
        among(Answer, Right)
    ->  Verdict = true
    ;   Reply = answers(_, all)
    ->  Verdict = false
    ;   Verdict = unknown
    ).

%!  stray_answer(+Answers, +Others, -Stray) is nondet.
%
%   Stray is one of Answers, and no instance of one of Others.

stray_answer(Answers, Others, Stray) :-
    Answers \=@= Others,
    trie_new(Same),
    forall(member(Other, Others), trie_update(Same, Other, true)),
    exclude(ground, Others, General),
    member(Stray, Answers),
    \+ trie_lookup(Same, Stray, _),
    \+ among(Stray, General).

%!  replies(+Inquiry, -Replies) is det.
%
%   Replies has Call-Reply for all that was asked.

replies(Inquiry, Sorted) :-
    get_dict(replies, Inquiry, Replies),
    findall(Key-(Call-Reply), ( trie_gen(Replies, Call, Reply), copy_term(Call, Key), numbervars(Key, 0, _) ), Keyed),
    keysort(Keyed, Ordered),
    findall(Pair, member(_-Pair, Ordered), Sorted).

%!  questions_asked(+Inquiry, -Count) is det.

questions_asked(Inquiry, Count) :-
    (   reference_module(Inquiry, _)
    ->  get_dict(replies, Inquiry, Replies),
        trie_property(Replies, value_count(Count))
    ;   get_dict(knowledge, Inquiry, Knowledge),
        question_count(Knowledge, Count)
    ).
