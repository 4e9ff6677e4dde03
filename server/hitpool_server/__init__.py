"""The Hitpool server. Its public interface is the command line and the protocol."""
