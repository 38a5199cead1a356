apiVersion: ec2.aws.upbound.io/v1beta1
kind: TransitGatewayVPCAttachment
metadata:
  name: link
spec:
  forProvider:
    region: eu-west-1
    transitGatewayId: tgw-0aaa
    vpcId: vpc-0aaa
    subnetIds: [subnet-0aaa]
