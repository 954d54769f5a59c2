"""Write out, prove and weigh the unstated premises of an argument map."""
