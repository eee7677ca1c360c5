<root>
	<BehaviorTree ID="Patrol">
		<SequenceStar name="go">
			<SubTree ID="Lap" count="2" goal="{there}" speed="fast"/>
			<Lap count="laps"/>
			<Parallel threshold="1">
				<RetryUntilSuccesful num_attempts="-5"><Walk/></RetryUntilSuccesful>
			</Parallel>
		</SequenceStar>
	</BehaviorTree>
	<BehaviorTree ID="Lap">
		<Parallel>
			<Decorator ID="BlackboardCheckBool" value_B="True" value_A="{ok}"><Walk/></Decorator>
		</Parallel>
	</BehaviorTree>
	<TreeNodesModel/>
</root>
